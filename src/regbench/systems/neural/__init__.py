"""ATT+Copy, ATT+Meta and ProfileREG in PyTorch."""
