"""Parses as plain batches, so that those of different runs can be joined and kept."""

import numpy as np

from maxent_tag.corpus.batch import Batch, Labels, joined_answers
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame, TreeFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.model.model import Model


def as_batch(parse: RelationFrame) -> Batch:
    """All that the later layers read of it."""
    tree = parse.tree
    own = tree.tags.labels
    tags = Labels(own.names, own.ids, own.confidence)
    extra = {
        "other_pos": Labels(tree.tags.rivals.names, tree.tags.rivals.ids, tree.confidence),
        "other_relation": parse.rivals,
    }
    return parse.batch.changed(pos=tags, head=tree.heads, relation=parse.relations, extra=extra)


def as_frame(words: Batch, parts: list[Batch], model: Model) -> RelationFrame:
    """words: those of the `parts`, end to end."""
    parsed = words.with_answers(joined_answers(parts))
    assert parsed.pos and parsed.relation and parsed.head is not None

    def chances(rivals: Labels, labels: Labels) -> np.ndarray:
        return rivals.ids_in(labels.names)[:, None] == np.arange(len(labels.names))

    other_pos, other_relation = parsed.extra["other_pos"], parsed.extra["other_relation"]
    frame = WordFrame(words.bare(), model.folding(words.text), model.lexicon)
    tags = TagFrame(frame, parsed.pos, parsed.pos, chances(other_pos, parsed.pos))
    tree = TreeFrame(tags, parsed.head, other_pos.confidence)
    others = chances(other_relation, parsed.relation)
    return RelationFrame(tree, parsed.relation, others, tree_roles(parsed))
