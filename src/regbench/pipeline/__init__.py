"""What the workflow needs before any job runs: its config, its plan and its digests."""
