"""Fetches pinned corpora and pretrained models, from a mirror or from upstream."""
