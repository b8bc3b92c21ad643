"""A model for text, from corpus files: which layers to fit, and what they start from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.files import FilePath, display_name, quoted
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.corpus.text import Text
from maxent_tag.errors import DataError, SettingError
from maxent_tag.features.folding import Folding, read_character_pairs
from maxent_tag.layers.registry import LAYERS
from maxent_tag.learning.adapting import adapt
from maxent_tag.learning.cascade import fit_layers
from maxent_tag.learning.gold import Gold, gather
from maxent_tag.learning.lexicon import build_lexicon
from maxent_tag.learning.name_corpora import cut_into_words, types_in
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.characters import HAN, characters
from maxent_tag.pretokenizer.rules import choose_rules, is_universal
from maxent_tag.pretokenizer.word_lists import WordList, read_word_list

# Real tag sets have a few hundred tags at most, and each costs a weight in every feature.
TAG_LIMIT = 1000
# A type of name is four labels, and a chain's time grows with their square.
TYPE_LIMIT = 64
_LEAST_CHINESE = 0.1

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
    read = {path: read_corpus(path, format, encoding) for path in dict.fromkeys(paths)}
    corpora = [read[path] for path in paths]
    names = ", ".join(map(display_name, read))
    del read
    if "names" in (layers or LAYERS):
        _check_types(corpora, init, names, asked=bool(layers))
    if not init and types_in(corpora) and not any(corpus[0].pos for corpus in corpora):
        settings = {"lexicon": lexicon, "headwords": headwords, "fold": fold}
        init = _bundled_start(corpora, settings | {"tagset": tagset == "xpos"}, names)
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

    uncut = [corpus for corpus in corpora if not corpus[0].is_cut]
    corpora = [corpus for corpus in corpora if corpus[0].is_cut]
    if init and not corpora:
        if stray := set(layers or ()) - {"words", "names"}:
            raise _no_answers(min(stray), names)
        return _with_names(init, [], uncut, layers or ["names"], trainer, corpus_scheme, names)
    if "names" not in (layers or LAYERS):
        uncut = []
    gold = gather(corpora, folding, xpos=tagset == "xpos", refine=scheme == "school")
    # Files of names wait for the other layers, which cut and tag them.
    named = [corpus for corpus in corpora if uncut and corpus[0].names]
    if uncut and layers:
        needed = () if init else {"words", "pos"} & set(gold.layers)
        layers = {*layers, *needed} - {"names"}
    chosen = _chosen_layers(gold, layers, init, names)
    if uncut or not (types_in(corpora) or (init and init.name_types)):
        chosen.discard("names")
    _check_tags(gold, scheme, names)

    if init:
        model = adapt(init, corpora, chosen, trainer, scheme=corpus_scheme) if chosen else init
    else:
        del corpora
        known = build_lexicon(gold, listed, whole, folding)
        start = Model(folding, known, {}, scheme, tagset, choose_rules(gold.batch))
        model = fit_layers(TrainingSettings(gold, known, trainer, adapting=False), chosen, start)
        corpus_scheme = "ud"
    if uncut:
        return _with_names(model, named, uncut, ["names"], trainer, corpus_scheme, names)
    return model


def _bundled_start(
    corpora: Sequence[list[Sentence]], settings: Mapping[str, object], names: str
) -> Model:
    """The bundled words and parts of speech, for corpora that have only names."""
    cure = "Add a corpus with parts of speech, or name a model with --init."
    if given := [option for option, value in settings.items() if value]:
        cause = f"names alone are learnt on the bundled words and tags, so --{given[0]} has no use"
        raise SettingError(f"{cause}. Leave it out, or add a corpus with parts of speech.")
    sample = Text("".join(word for corpus in corpora for one in corpus for word in one.words))
    if (characters(sample).kind == HAN).mean() < _LEAST_CHINESE:
        raise DataError(f"{names}: the bundled model cannot tag text that is not Chinese. {cure}")
    model = store.load()
    assert isinstance(model, Model)
    return replace(model, layers={name: model.layers[name] for name in ("words", "pos")})


def _with_names(
    model: Model,
    corpora: Sequence[list[Sentence]],
    uncut: Sequence[list[Sentence]],
    layers: Collection[str],
    trainer: Trainer,
    scheme: str | None,
    names: str,
) -> Model:
    """The model, having learnt from files of characters and from other corpora with names."""
    if "pos" not in model.layers:
        raise _no_answers("pos", names)
    cut, split = zip(*(cut_into_words(model, corpus) for corpus in uncut), strict=True)
    if trainer.report and sum(split) and "words" not in layers:
        trainer.report(f"names that begin or end inside one of the model's words: {sum(split):,}")
    return adapt(model, corpora, layers, trainer, scheme=scheme, own=cut)


def _check_types(
    corpora: Sequence[list[Sentence]], init: Model | None, names: str, *, asked: bool
) -> None:
    types = types_in(corpora).union(init.name_types if init else ())
    if not types and (asked or not all(corpus[0].is_cut for corpus in corpora)):
        raise _no_answers("names", names)
    if len(types) > TYPE_LIMIT:
        cause = f"there are {len(types):,} types of name, and the limit is {TYPE_LIMIT}"
        raise DataError(f"{names}: {cause}. Merge some, or train a model for each group of them.")


def _no_answers(layer: str, names: str) -> DataError:
    cause = f"the corpus has no {_ANSWERS[layer]}, so the {layer} layer cannot be trained"
    return DataError(f"{names}: {cause}. Change --layers, or use a corpus that has them.")


def _chosen_layers(
    gold: Gold, asked: Collection[str] | None, init: Model | None, names: str
) -> set[str]:
    if asked is not None and not asked:
        return set()
    chosen = set(asked or gold.layers)
    if chosen - {"words"} and not (init and "pos" in init.layers):
        chosen.add("pos")
    for layer in LAYERS:
        if layer in (chosen or {"pos"}) and layer not in gold.layers:
            raise _no_answers(layer, names)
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
