"""Where regbench meets Snakemake. No other package imports it."""
