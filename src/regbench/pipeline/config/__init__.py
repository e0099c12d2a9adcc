"""The config: its shape, its layers, its faults, and what it asks the workflow to do."""
