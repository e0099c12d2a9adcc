"""Which ratings count, and what they show."""
