"""What the config says about a job, for the inputs and params of the rules."""
