"""What the workflow rules run: one module for each kind of job, from files to files."""
