"""What is read from the phrases of a sentence: constituents, their parts, and triples."""
