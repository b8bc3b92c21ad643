"""The teacher: bert-base-chinese, fine-tuned to label the text that the bundled model learns from.

One network finds words, tags, heads, relations and names, and another constituents. Their output is
model-labelled, not gold.
"""
