"""Explaining the decisions of a layer whose labels are chosen together."""

from collections.abc import Iterator, Sequence

from maxent_tag.arrays import Floats, Ints
from maxent_tag.core.accounts import Decision
from maxent_tag.core.chain import Stretches, log_messages, possible_labels
from maxent_tag.features.frame import Rows
from maxent_tag.layers.table import Table


def chain_decisions(
    table: Table, rows: Rows, left: Stretches, transition: Floats, path: Ints, items: Sequence[int]
) -> Iterator[Decision]:
    """An item outside the stretches was settled alone, and has no weights from its neighbours."""
    messages = log_messages(left.lengths, left.emit, transition)
    allowed = possible_labels(left.emit, messages)
    messages += left.borders
    links = {item: link for link, item in enumerate(left.rows.tolist())}
    for item in items:
        own, link = table.decision(rows, item, path[item]), links.get(item)
        yield own if link is None else own.in_chain(messages[:, link], allowed[link])
