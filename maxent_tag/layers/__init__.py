"""The layers of a model for text, each behind the interface in `base`."""
