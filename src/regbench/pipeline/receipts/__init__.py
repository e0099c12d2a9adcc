"""Receipts: what each result was made from, whether that still holds, and what follows if not.

Every start of Snakemake rewrites `.snakemake/regbench-started`, which is then newer than every
output. Each rule has that file as its input `due`, through `unless_current`. If the job's receipt
holds, the file is marked `ancient` and its time is ignored. Otherwise Snakemake sees a newer input,
and runs the job and all that follows.

The list of repeated texts is always `ancient` for the training set, or every edit of the test set
would retrain every system. If that list changes, the run notices as it ends, and runs once more.
"""
