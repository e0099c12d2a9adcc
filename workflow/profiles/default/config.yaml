# Snakemake applies this to every run.
rerun-incomplete: true # after a kill, redo the jobs that were running
scheduler: greedy # starts the jobs of highest priority, the longest ones, first
