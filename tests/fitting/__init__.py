"""Commands that fit the weights which Handover ships."""
