"""`ranker`: proposes candidate expressions for a slot, and scores them in context."""
