"""A study's folder and database, and the files that other platforms write."""
