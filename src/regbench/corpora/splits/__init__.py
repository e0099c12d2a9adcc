"""Divides a corpus into train, dev and test, and finds the texts that two splits share."""
