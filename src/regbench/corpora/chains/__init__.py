"""Turns texts with coreference chains into documents with slots, whatever their format."""
