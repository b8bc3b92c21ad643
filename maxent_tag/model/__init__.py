"""A model for text: its layers in order, long input in pieces, and the model file."""
