"""The names and terms that a corpus has and the model lacks, found from the corpus as a whole."""
