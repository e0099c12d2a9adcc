"""The jobs that score predictions and compare systems."""
