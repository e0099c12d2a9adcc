# Needs snakemake-executor-plugin-slurm. Copy this folder and add your account and partitions.
executor: slurm
jobs: 50
local-cores: 1 # only the downloads run on the submit host
retries: 2 # each attempt asks for more memory and time
latency-wait: 30
# default-resources:
#   slurm_account: my-account
#   slurm_partition: cpu
# set-resources:
#   train_att_meta: { slurm_partition: gpu }
