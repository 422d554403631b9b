"""Speech as a person gives it: the model, its download, and dictation."""
