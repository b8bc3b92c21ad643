"""Studying a corpus: counts, concordances, keywords and entropy."""
