# Two jobs at a time, in 3 GB.
cores: 2
resources:
  mem_mb: 3000
retries: 1 # each attempt asks for more memory
