"""Fitting the text layers in order, each on what the one before makes of unseen text."""

from collections.abc import Collection

from maxent_tag.features.words import WordFrame
from maxent_tag.layers.names import NamesLayer
from maxent_tag.layers.pos import PosLayer
from maxent_tag.layers.role import RoleLayer
from maxent_tag.layers.syntax import SyntaxLayer
from maxent_tag.layers.words import WordsLayer
from maxent_tag.learning.course import Course
from maxent_tag.learning.names import fit_names
from maxent_tag.learning.pos import fit_pos
from maxent_tag.learning.role import fit_role
from maxent_tag.learning.syntax import fit_syntax
from maxent_tag.learning.words import fit_words
from maxent_tag.model.model import Model

# In fewer words, held-out tags show hardly a proper noun, and the names layer would miss even the
# names that it was trained on.
_TOO_FEW_TO_HOLD_OUT = 2000


def fit_layers(course: Course, layers: Collection[str], start: Model) -> Model:
    """`start` with these layers fitted. Those that it already has centre the prior."""
    model = start
    if "words" in layers:
        model = model.with_layer(fit_words(course, start.rules, start.layer(WordsLayer)))
    words = WordFrame(course.gold.batch.bare(), course.gold.folded, course.lexicon, course.views)
    goes_on, pos, p = bool({*layers} - {"words", "pos"}), start.layer(PosLayer), None
    if "pos" in layers:
        pos, p = fit_pos(course, words, pos, refined=start.scheme == "school", held_out=goes_on)
        model = model.with_layer(pos)
    if not (goes_on and pos):
        return model
    tags = pos.tag(words) if p is None else pos.tagged(words, p)
    syntax, parse = start.layer(SyntaxLayer), None
    del p
    if "names" in layers:
        seen = tags
        if len(words.batch) < _TOO_FEW_TO_HOLD_OUT:
            seen = pos.tag(WordFrame(words.batch, course.gold.folded, course.lexicon))
        model = model.with_layer(fit_names(course, seen, start.layer(NamesLayer)))
    if "syntax" in layers:
        syntax, parse = fit_syntax(course, tags, syntax, held_out="role" in layers)
        model = model.with_layer(syntax)
    if "role" in layers:
        frame = parse or (syntax.parse(tags) if syntax else tags)
        model = model.with_layer(fit_role(course, frame, start.layer(RoleLayer)))
    return model
