"""A user's own text: its markup, the checks on each expression, and the output."""
