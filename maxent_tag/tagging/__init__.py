"""Tagging text with a model: the pipeline, its results, and its explanation."""
