"""What systems know about a slot, computed from the text without its answers."""
