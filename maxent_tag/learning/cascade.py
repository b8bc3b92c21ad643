"""Fitting the text layers in order, each on what the one before makes of unseen text."""

from collections.abc import Callable, Collection
from functools import reduce
from itertools import chain
from operator import call
from typing import Any, TypeAlias

from maxent_tag.features.edges import EdgeFrame
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.base import Layer
from maxent_tag.layers.constituents import ConstituentsLayer
from maxent_tag.layers.names import NamesLayer
from maxent_tag.layers.pos import PosLayer
from maxent_tag.layers.role import RoleLayer
from maxent_tag.layers.syntax import SyntaxLayer
from maxent_tag.learning.constituents import fit_constituents
from maxent_tag.learning.names import fit_names
from maxent_tag.learning.pos import fit_pos
from maxent_tag.learning.role import fit_role
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.syntax import fit_syntax
from maxent_tag.learning.words import fit_words
from maxent_tag.model.model import Model

# In fewer words, held-out tags show hardly a proper noun, and the names layer would miss even the
# names that it was trained on.
_TOO_FEW_TO_HOLD_OUT = 2000


Parse: TypeAlias = TagFrame | RelationFrame | None


def fit_layers(settings: TrainingSettings, layers: Collection[str], start: Model) -> Model:
    """`start` with these layers fitted. Those that it already has centre the prior."""

    def words() -> list[Layer]:
        if "words" not in layers:
            return []
        return [fit_words(settings, start.rules, start.cutter)]

    def others() -> list[Layer]:
        found, parse = fit_to_syntax(settings, layers, start)
        return found + (fit_from_constituents(settings, layers, start, parse) if parse else [])

    return reduce(Model.with_layer, chain(*_together(settings, words, others)), start)


def _together(settings: TrainingSettings, *fits: Callable[[], Any]) -> list[Any]:
    """The results of fits that do not wait for each other."""
    return settings.trainer.side_by_side(call, fits)


def fit_to_syntax(
    settings: TrainingSettings, layers: Collection[str], start: Model
) -> tuple[list[Layer], Parse]:
    """The layers from pos to syntax, and for any later ones, their analysis of the corpus."""
    gold = settings.gold
    words = WordFrame(gold.batch.bare(), gold.folded, settings.lexicon, settings.folds)
    goes_on, pos, p = bool({*layers} - {"words", "pos"}), start.layer(PosLayer), None
    found: list[Layer] = []
    if "pos" in layers:
        pos, p = fit_pos(settings, words, pos, refined=start.converts, held_out=goes_on)
        found.append(pos)
    if not (goes_on and pos):
        return found, None
    fixed = settings.fixed_tags if p is None else None
    tags = seen = pos.tag(words, fixed) if p is None else pos.tagged(words, p)
    del p
    if "names" in layers and len(words.batch) < _TOO_FEW_TO_HOLD_OUT:
        seen = pos.tag(WordFrame(words.batch, gold.folded, settings.lexicon), fixed)

    def names() -> list[Layer]:
        return [fit_names(settings, seen, start.layer(NamesLayer))] if "names" in layers else []

    def syntax() -> tuple[list[Layer], Parse]:
        old, is_wanted = start.layer(SyntaxLayer), bool({"constituents", "role"} & {*layers})
        if "syntax" not in layers:
            return [], (old.parse(tags) if old else tags) if is_wanted else None
        new, parse = fit_syntax(settings, tags, old, held_out=is_wanted)
        return [new], parse

    named, (parser, parse) = _together(settings, names, syntax)
    return found + named + parser, parse


def fit_from_constituents(
    settings: TrainingSettings,
    layers: Collection[str],
    start: Model,
    parse: TagFrame | RelationFrame,
) -> list[Layer]:
    found: list[Layer] = []
    if "constituents" in layers:
        assert isinstance(parse, RelationFrame)
        found.append(fit_constituents(settings, EdgeFrame(parse), start.layer(ConstituentsLayer)))
    if "role" in layers:
        phrases = "constituents" in (*layers, *start.layers)
        found.append(fit_role(settings, parse, start.layer(RoleLayer), phrases=phrases))
    return found
