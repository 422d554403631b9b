"""What stands for a person besides a password: their identity at the company's provider, and their tokens."""
