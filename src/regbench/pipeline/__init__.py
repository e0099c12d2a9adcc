"""What the rules need besides files: the config, resources, and whether a receipt holds."""
