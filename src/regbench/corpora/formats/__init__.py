"""Each format has a folder: its `Format` record is in `__init__.py`, and its reader in `reader.py`.

A job imports only the format that it needs, so a change to one format reruns nothing of another.
"""
