"""What a study asks, of how many raters, and on which texts."""
