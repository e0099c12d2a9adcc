"""ATT+Copy, ATT+Meta and ProfileREG in PyTorch.

They avoid repeated work in `prefix_lstm`, `ragged_attention` and `kernels`, and spend none on
padding. `plain` has each network written plainly, and is the file to check against the papers.
"""
