"""Receipts: what each result was made from, whether that still holds, and what follows if not."""
