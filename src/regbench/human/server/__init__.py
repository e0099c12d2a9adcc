"""The web pages on which raters take part."""
