"""What all the text layers of one training run share."""

from dataclasses import dataclass

from maxent_tag.arrays import Ints
from maxent_tag.core.trainer import Trainer
from maxent_tag.features.lexicon import Lexicon
from maxent_tag.learning.gold import Gold
from maxent_tag.learning.plans import Plan, plan_for


@dataclass(frozen=True, eq=False)
class Course:
    """adapting: whether the run starts from a model, whose lexicon it then keeps."""

    gold: Gold
    lexicon: Lexicon
    trainer: Trainer
    adapting: bool

    @property
    def views(self) -> Ints | None:
        """For each sentence, the view of the lexicon that does not know it."""
        return None if self.adapting else self.gold.fold + 1

    @property
    def has_word_list(self) -> bool:
        return bool(self.lexicon.rank.any())

    def plan(self, table: str) -> Plan:
        return plan_for(table, self.trainer.algorithm, len(self.gold.batch), self.adapting)
