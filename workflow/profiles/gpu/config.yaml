# A workstation: one neural job on each GPU, and a failure rather than a fall back to the CPU.
cores: all
config: [gpu=true]
retries: 1
