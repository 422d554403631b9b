"""The pages that span every stage: all handovers, and where one stands."""
