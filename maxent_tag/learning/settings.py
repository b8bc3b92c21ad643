"""What all the text layers of one training run share, and each table's default settings."""

from dataclasses import dataclass, field, replace

from maxent_tag.arrays import Ints
from maxent_tag.core.trainer import Trainer, Tuning
from maxent_tag.corpus.batch import Labels
from maxent_tag.features.lexicon import Lexicon
from maxent_tag.learning.gold import Gold
from maxent_tag.learning.strings import Sources

# From this many words on, a corpus gets a count cut-off, fewer folds, and gates.
_LARGE = 500_000


@dataclass(frozen=True)
class Plan(Tuning):
    """folds: for held-out predictions. bits: a hashed template has at most 2^bits weights.

    fold_passes: AdaGrad's passes for those, if they are fewer than `passes`.
    more_bits: what the few templates with the most keys get beyond those.
    least: a context whose weights end up closer together than this is left out of the model.
    own_templates: more for an adapted table, which fire only in the sentence that taught them.
    own_leeway: how much wider their prior is than that of any other new feature.
    """

    tolerance: float = 5e-4
    folds: int = 4
    fold_passes: int = 0
    bits: int = 0
    more_bits: int = 0
    least: float = 0.0
    own_templates: tuple[str, ...] = ()
    own_leeway: float = 1.0


# Tuned on the development sets.
_PLANS = {
    "words": Plan(l2=0.5, iterations=80, passes=5, rate=0.25, dropout=0.3, least=0.15),
    "pos": Plan(l2=1.0, iterations=50, passes=4, rate=0.15, dropout=0.2, least=0.3),
    "names": Plan(l2=0.5, iterations=60, passes=4, rate=0.2, dropout=0.2, least=0.25),
    "first heads": Plan(l2=2.0, iterations=40, passes=2, rate=0.1, folds=3, bits=18),
    "later heads": Plan(l2=10.0, iterations=40, passes=3, rate=0.045, folds=3, bits=17),
    "relations": Plan(
        l2=2.0, cutoff=2, iterations=40, passes=3, rate=0.12, dropout=0.1, folds=2, least=0.35
    ),
    "role": Plan(l2=10.0, cutoff=2, iterations=60, passes=3, rate=0.05, least=0.15),
    "edges": Plan(l2=1.0, iterations=50, passes=6, rate=0.2, dropout=0.4, least=0.2),
    "phrases": Plan(l2=1.0, iterations=50, passes=5, rate=0.2, dropout=0.4, least=0.05),
    "clauses": Plan(l2=0.5, iterations=50, passes=8, rate=0.2, dropout=0.4, least=0.05),
    "words, gate": Plan(l2=0.5, iterations=30, passes=2, rate=0.3, bits=17),
    "gate": Plan(l2=1.0, cutoff=6, iterations=30, passes=2, rate=0.4, least=0.3),
}
# Those for AdaGrad on a large corpus, where fewer passes do as well.
_LARGE_PLANS: dict[str, dict] = {
    "words": {"passes": 4},
    "pos": {"passes": 4, "fold_passes": 2},
    "first heads": {"fold_passes": 1},
    "later heads": {"passes": 2, "rate": 0.06},
    "relations": {"passes": 2, "fold_passes": 1, "rate": 0.16},
    "role": {"passes": 2},
    "edges": {"passes": 4, "fold_passes": 2, "dropout": 0.3, "cutoff": 3},
    "phrases": {"passes": 3, "rate": 0.1, "dropout": 0.3, "cutoff": 3},
    "clauses": {"passes": 4, "rate": 0.15, "dropout": 0.3, "cutoff": 3},
}
# Loose enough for one corrected sentence to take. Heads share weights, so they are held tighter.
_OWN_TEMPLATES = 6
_OWN_PLACES = {
    "phrases": "sentence[0] & sentence[last]",
    "clauses": "sentence[0] & sentence[last] & nesting",
}
_ADAPTING_L2 = {"first heads": 4.0, "later heads": 4.0, "role": 0.7}


def _plan_for(table: str, algorithm: str, words: int, adapting: bool) -> Plan:
    plan = _PLANS.get(table, _PLANS["gate"])
    if adapting:
        return replace(plan, cutoff=1, l2=_ADAPTING_L2.get(table, 0.1), least=0)
    if words < _LARGE:
        return replace(plan, least=0)
    plan = replace(plan, cutoff=plan.cutoff + 1, folds=2, more_bits=int(table == "later heads"))
    if algorithm == "adagrad":
        return replace(plan, **_LARGE_PLANS.get(table, {}))
    # Batch optimisers have no dropout, so the prior does more, and rare contexts get small weights.
    return replace(plan, l2=2 * plan.l2, least=plan.least / 5)


@dataclass(frozen=True, eq=False)
class TrainingSettings:
    """adapting: whether the run starts from a model, whose lexicon it then keeps.

    fixed_tags: in adapting, those that tagging would not leave to the model.
    insistence: in adapting, how many fits have failed to learn their own words.
    """

    gold: Gold
    sources: Sources | None = field(default=None, kw_only=True)
    lexicon: Lexicon
    trainer: Trainer
    adapting: bool
    fixed_tags: Labels | None = None
    insistence: int = 0
    parser_passes: int = 3

    @property
    def folds(self) -> Ints | None:
        """For each sentence, the lexicon's row of counts that leaves its fold out."""
        return None if self.adapting else self.gold.fold + 1

    @property
    def is_large(self) -> bool:
        return len(self.gold.batch) >= _LARGE

    @property
    def has_word_list(self) -> bool:
        return bool(self.lexicon.rank.any())

    def plan(self, table: str, *, fresh: bool = False) -> Plan:
        """fresh: the table starts from nothing, even if the model does not."""
        adapting = self.adapting and not fresh
        plan = _plan_for(table, self.trainer.algorithm, len(self.gold.batch), adapting)
        if not (adapting and self.insistence) or table.startswith(("words", "first", "later")):
            return plan
        # Each is one more weight, since a weight has only eight bits.
        own = _OWN_PLACES.get(table, "sentence[0]")
        texts = tuple(own + " & length[0]" * copy for copy in range(_OWN_TEMPLATES))
        return replace(plan, own_templates=texts, own_leeway=2.0**self.insistence)
