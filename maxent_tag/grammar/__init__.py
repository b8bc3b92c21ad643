"""What the rules share: word lists, masks over a batch, tag sets, and roles read from a tree."""
