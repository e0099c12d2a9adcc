"""regbench's own files: atomic writes, tables, datasets, predictions, exports and receipts."""
