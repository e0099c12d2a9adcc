"""The jobs that turn downloads into datasets."""
