"""Text that is tagged already, read back as batches."""
