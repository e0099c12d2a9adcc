"""What regbench knows of languages: the record `Language`, a folder for each, and their uses."""
