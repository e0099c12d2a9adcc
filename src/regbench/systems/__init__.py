"""The systems. `registry` lists them, and `base` says what one is."""
