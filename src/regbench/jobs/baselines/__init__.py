"""The jobs that write the stored runs of `baselines/`, and that take rows from there."""
