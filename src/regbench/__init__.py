"""Referring expression generation in context."""

__version__ = "0.1.0"
