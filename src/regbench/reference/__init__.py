"""Writes docs/reference/ from the source: `python -m regbench.reference`."""
