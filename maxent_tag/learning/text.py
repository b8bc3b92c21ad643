"""A model for text, from corpus files: which layers to fit, and what they start from."""

from collections.abc import Collection, Sequence

from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.files import FilePath, display_name, quoted
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.errors import DataError, SettingError
from maxent_tag.features.folding import Folding, read_character_pairs
from maxent_tag.layers.registry import LAYERS
from maxent_tag.learning.adapting import adapt
from maxent_tag.learning.cascade import fit_layers
from maxent_tag.learning.course import Course
from maxent_tag.learning.gold import Gold, gather
from maxent_tag.learning.lexicon import build_lexicon
from maxent_tag.model.model import Model
from maxent_tag.segmentation.rules import choose_rules, is_universal
from maxent_tag.segmentation.word_lists import WordList, read_word_list

# Real tag sets have a few hundred tags at most, and each costs a weight in every feature.
TAG_LIMIT = 1000

_ANSWERS = {
    "words": "words that touch with no space between them",
    "pos": "parts of speech",
    "names": "names",
    "syntax": "trees",
    "role": "trees or roles",
}


def fit_text(
    paths: Sequence[FilePath],
    trainer: Trainer,
    *,
    format: str | None,
    layers: Collection[str] | None,
    tagset: str | None,
    scheme: str | None,
    lexicon: FilePath | None,
    headwords: FilePath | None,
    fold: FilePath | None,
    encoding: str,
    init: Model | None,
) -> Model:
    if unknown := [name for name in layers or () if name not in LAYERS]:
        raise SettingError(f"{quoted(unknown[0])} is no layer. Choose from {', '.join(LAYERS)}.")
    if layers is not None and not layers:
        raise SettingError(f"no layer is named. Choose from {', '.join(LAYERS)}.")
    corpus_scheme = scheme
    if init:
        tagset, scheme, folding = init.tagset, init.scheme, init.folding
    else:
        tagset, scheme = tagset or "upos", scheme or "ud"
        folding = Folding(read_character_pairs(fold, encoding) if fold else {})
    if tagset not in ("upos", "xpos") or scheme not in ("ud", "school"):
        raise SettingError("the tagset is upos or xpos, and the scheme is ud or school.")
    if (tagset, scheme) == ("xpos", "school"):
        raise SettingError("the school scheme is built on UPOS. Leave out --tagset xpos.")
    listed, whole = (
        read_word_list(path, encoding) if path else WordList([], [], [])
        for path in (lexicon, headwords)
    )

    read = {path: read_corpus(path, format, encoding) for path in dict.fromkeys(paths)}
    corpora = [read[path] for path in paths]
    gold = gather(corpora, folding, xpos=tagset == "xpos", refine=scheme == "school")
    names = ", ".join(map(display_name, dict.fromkeys(paths)))
    chosen = _chosen_layers(gold, layers, init, names)
    _check_tags(gold, scheme, names)

    if init:
        return adapt(init, corpora, chosen, trainer, scheme=corpus_scheme)
    del read, corpora
    known = build_lexicon(gold, listed, whole, folding)
    start = Model(folding, known, {}, scheme, tagset, choose_rules(gold.batch))
    course = Course(gold, known, trainer, adapting=False)
    return fit_layers(course, chosen, start)


def _chosen_layers(
    gold: Gold, asked: Collection[str] | None, init: Model | None, names: str
) -> set[str]:
    chosen = set(asked or gold.layers)
    if chosen - {"words"} and not (init and "pos" in init.layers):
        chosen.add("pos")
    for layer in LAYERS:
        if layer in (chosen or {"pos"}) and layer not in gold.layers:
            cause = f"the corpus has no {_ANSWERS[layer]}, so the {layer} layer cannot be trained"
            raise DataError(f"{names}: {cause}. Change --layers, or use a corpus that has them.")
    return chosen


def _check_tags(gold: Gold, scheme: str, names: str) -> None:
    tags = gold.batch.pos.names if gold.batch.pos else ()
    if len(tags) > TAG_LIMIT:
        cause = f"the corpus has {len(tags):,} different tags, and the limit is {TAG_LIMIT:,}"
        raise DataError(f"{names}: {cause}. Check that each item is word/TAG, in that order.")
    if scheme == "school" and not is_universal(tags):
        stray = next(tag for tag in tags if not is_universal([tag]))
        cause = f"the tag {quoted(stray)} is not UPOS, on which the school scheme is built"
        raise DataError(f"{names}: {cause}. Change the tag, or train a model without that scheme.")
