"""Studying a corpus: its statistics."""
