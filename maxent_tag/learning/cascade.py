"""Fitting the text layers in order, each on what the one before makes of unseen text."""

from collections.abc import Callable, Collection
from functools import reduce
from itertools import chain
from operator import call

from maxent_tag.features.tags import TagFrame
from maxent_tag.features.words import WordFrame
from maxent_tag.layers.base import Layer
from maxent_tag.layers.names import NamesLayer
from maxent_tag.layers.pos import PosLayer
from maxent_tag.layers.role import RoleLayer
from maxent_tag.layers.syntax import SyntaxLayer
from maxent_tag.layers.words import WordsLayer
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


def fit_layers(settings: TrainingSettings, layers: Collection[str], start: Model) -> Model:
    """`start` with these layers fitted. Those that it already has centre the prior."""

    def words() -> list[Layer]:
        if "words" not in layers:
            return []
        return [fit_words(settings, start.rules, start.layer(WordsLayer))]

    found = _together(settings, words, lambda: _from_pos_on(settings, layers, start))
    return reduce(Model.with_layer, found, start)


def _together(settings: TrainingSettings, *fits: Callable[[], list[Layer]]) -> list[Layer]:
    """The layers of fits that do not wait for each other."""
    return list(chain(*settings.trainer.side_by_side(call, fits)))


def _from_pos_on(settings: TrainingSettings, layers: Collection[str], start: Model) -> list[Layer]:
    words = WordFrame(
        settings.gold.batch.bare(), settings.gold.folded, settings.lexicon, settings.folds
    )
    goes_on, pos, p = bool({*layers} - {"words", "pos"}), start.layer(PosLayer), None
    found: list[Layer] = []
    if "pos" in layers:
        pos, p = fit_pos(settings, words, pos, refined=start.scheme == "school", held_out=goes_on)
        found.append(pos)
    if not (goes_on and pos):
        return found
    tags = seen = pos.tag(words) if p is None else pos.tagged(words, p)
    del p
    if "names" in layers and len(words.batch) < _TOO_FEW_TO_HOLD_OUT:
        seen = pos.tag(WordFrame(words.batch, settings.gold.folded, settings.lexicon))

    def names() -> list[Layer]:
        return [fit_names(settings, seen, start.layer(NamesLayer))] if "names" in layers else []

    return found + _together(
        settings, names, lambda: _from_syntax_on(settings, layers, start, tags)
    )


def _from_syntax_on(
    settings: TrainingSettings, layers: Collection[str], start: Model, tags: TagFrame
) -> list[Layer]:
    syntax, parse = start.layer(SyntaxLayer), None
    found: list[Layer] = []
    if "syntax" in layers:
        syntax, parse = fit_syntax(settings, tags, syntax, held_out="role" in layers)
        found.append(syntax)
    if "role" in layers:
        frame = parse or (syntax.parse(tags) if syntax else tags)
        found.append(fit_role(settings, frame, start.layer(RoleLayer)))
    return found
