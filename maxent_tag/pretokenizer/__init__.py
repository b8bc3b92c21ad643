"""From lines of text to sentences of atoms: the pieces that a word is never cut inside."""
