"""Fitting the gate of a table: a small model that settles the plain cases."""

from collections.abc import Sequence

from maxent_tag.layers.table import Gate, Table, gate_name
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.tables import Examples, Learner

# In nats, tuned on the development sets.
LEADS = {"words": 4.0, "pos": 3.5, "names": 6.0, "relations": 3.5, "edges": 4.5}


def fit_gate(
    settings: TrainingSettings,
    table: str,
    examples: Examples,
    texts: Sequence[str],
    start: Table | None,
    labels: tuple[str, ...],
) -> Gate | None:
    """Only a large corpus teaches a few features enough. In adapting, an old gate learns too."""
    old = start.gate if start else None
    if not (old if start else settings.is_large):
        return None
    name, before = gate_name(table), old.table if old else None
    plan = settings.plan(name, fresh=not start)
    learner = Learner(settings.trainer, name, examples, texts, plan, before, labels)
    return Gate(learner.fit(), old.lead if old else LEADS[table])
