"""The tables. Each module declares its own as `TableRecord`s, and is found without being listed."""
