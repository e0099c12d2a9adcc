"""Raw files to documents: one reader for each format."""
