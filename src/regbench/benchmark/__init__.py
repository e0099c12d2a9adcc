"""Measurements of speed and memory: `scripts/benchmark`."""
