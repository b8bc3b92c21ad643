"""A model for text, from corpus files: which layers to fit, and what they start from."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from maxent_tag.conversion.corpora import converted, headword_lookup
from maxent_tag.conversion.headwords import Lookup
from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import FilePath, display_name, quoted
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.corpus.text import Text
from maxent_tag.errors import DataError, SettingError
from maxent_tag.features.folding import Folding, read_character_pairs
from maxent_tag.grammar.negation import negators_in
from maxent_tag.layers.registry import LAYERS
from maxent_tag.learning.adapting import adapt
from maxent_tag.learning.cascade import fit_layers
from maxent_tag.learning.corrections import as_tagging_splits, cut_into_phrases, scheme_of
from maxent_tag.learning.gold import Gold, gather
from maxent_tag.learning.lexicon import build_lexicon
from maxent_tag.learning.lost_spaces import with_lost_spaces
from maxent_tag.learning.name_corpora import cut_into_words, types_in
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.strings import Sources
from maxent_tag.model import store
from maxent_tag.model.model import SCHEMES, Model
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
    "constituents": "marked phrases",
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
    names = ", ".join(map(display_name, read))
    if "names" in (layers or LAYERS):
        _check_types(read.values(), init, names, asked=bool(layers))
    # Names and phrases alone are learnt over the bundled words and tags.
    kinds = ["names"] * bool(types_in(read.values()))
    kinds += ["constituents"] * any(corpus[0].phrases for corpus in read.values())
    if not init and kinds and not any(corpus[0].pos for corpus in read.values()):
        settings = {"lexicon": lexicon, "headwords": headwords, "fold": fold}
        init = _bundled_start(read.values(), kinds, settings | {"tagset": tagset == "xpos"}, names)
    if init:
        init = init.in_scheme(_scheme_of_corrections(init, read, scheme))
        read = {path: _as_tagged(init, corpus, path, trainer) for path, corpus in read.items()}
        tagset, scheme, folding = init.tagset, init.scheme, init.folding
    else:
        tagset, scheme = tagset or "upos", scheme or "ud"
        folding = Folding(read_character_pairs(fold, encoding) if fold else {})
    if tagset not in ("upos", "xpos") or scheme not in SCHEMES:
        raise SettingError("the tagset is upos or xpos, and the scheme is ud or school.")
    if (tagset, scheme) == ("xpos", "school"):
        raise SettingError("the school scheme is built on UPOS. Leave out --tagset xpos.")
    listed, whole = (
        read_word_list(path, encoding) if path else WordList([], [], [])
        for path in (lexicon, headwords)
    )
    if scheme == "school" and not init:
        lookup = school_headwords(folding, listed, whole)
        read = {path: _in_school_scheme(corpus, lookup, names) for path, corpus in read.items()}

    corpora = [read[path] for path in paths if read[path][0].is_cut]
    uncut = [read[path] for path in paths if not read[path][0].is_cut]
    del read
    # Files of names and of marked lines wait for the other layers, which cut and tag them.
    late = {"constituents" if corpus[0].phrases else "names" for corpus in uncut}
    late &= set(layers or LAYERS)
    if init and not corpora:
        if stray := set(layers or ()) - late - {"words"}:
            raise _no_answers(min(stray), names)
        adapts_words = "constituents" in late & set(init.layers) and not layers
        return _with_uncut(
            init, [], uncut, {*(layers or late), *["words"] * adapts_words}, trainer, names
        )
    gold = gather(corpora, folding, xpos=tagset == "xpos", refine=False)
    others = [
        one
        for one in corpora
        if (one[0].names and "names" in late) or (one[0].phrases and "constituents" in late)
    ]
    if late and layers:
        needed = () if init else {"words", "pos", *["syntax"] * ("constituents" in late)}
        layers = {*layers, *set(needed) & set(gold.layers)} - late
    chosen = _chosen_layers(gold, layers, init, names) - late
    if not (types_in(corpora) or (init and init.name_types)):
        chosen.discard("names")
    _check_tags(gold.batch.pos.names if gold.batch.pos else (), scheme, names)

    negators = negators_in(corpora)
    if init:
        model = adapt(init, corpora, chosen, trainer) if chosen else init
    else:
        del corpora
        known = build_lexicon(gold, listed, whole, folding)
        start = Model(folding, known, {}, scheme, tagset, choose_rules(gold.batch))
        sources = Sources(folding.pairs, listed, whole)
        fresh = TrainingSettings(gold, known, trainer, adapting=False, sources=sources)
        model = fit_layers(fresh, chosen, start)
    if negators and model.negation != ():
        model = replace(model, negators=tuple(sorted({*model.negators, *negators})))
    return _with_uncut(model, others, uncut, late, trainer, names) if late else model


def _scheme_of_corrections(
    model: Model, read: Mapping[FilePath, list[Sentence]], stated: str | None
) -> str:
    """A model learns one scheme, so all the files must be in that one."""
    files = {
        stated or scheme_of(model, corpus): display_name(path) for path, corpus in read.items()
    }
    if len(files) > 1:
        cause = f"{files['school']} is nearer to the school scheme, and {files['ud']} to ud"
        raise DataError(f"{cause}. Adapt a model for each, or name their scheme with --scheme.")
    ((scheme, name),) = files.items()
    marked = any(corpus[0].phrases and not corpus[0].is_cut for corpus in read.values())
    if model.converts and (scheme == "school" or marked):
        cause = "the model of --init learnt the ud scheme, so it cannot learn the school scheme"
        cure = "Give all your corrections to --init bundled, or if they are in ud, add --scheme ud."
        raise DataError(f"{name}: {cause}. {cure}")
    return scheme


def _as_tagged(
    model: Model, corpus: list[Sentence], path: FilePath, trainer: Trainer
) -> list[Sentence]:
    """Corrected output, with the spaces and the sentences that the model saw."""
    if not corpus[0].is_cut or corpus[0].heads:
        return corpus
    if not any(one.phrases or one.scheme or one.xpos for one in corpus):
        # The search for spaces is by the sentence, since its time is the square of the length.
        split = as_tagging_splits(model, Batch.from_sentences(corpus))
        pairs = zip(split.sentences(), split.line.tolist(), strict=True)
        corpus, lines = with_lost_spaces(model, [replace(s, line=corpus[n].line) for s, n in pairs])
        if lines and trainer.report:
            where = f"{display_name(path)}:{','.join(map(str, lines[:10]))}"
            cure = "If you made such a cut, give that line in a file of its own."
            trainer.report(f"{where}: a cut is taken for a space in the text. {cure}")
    return as_tagging_splits(model, Batch.from_sentences(corpus)).sentences()


def _in_school_scheme(
    corpus: list[Sentence], headwords: Callable[[Text], Lookup] | None, names: str
) -> list[Sentence]:
    """Converted, unless it has no tags to convert by, or shows that it is in that scheme."""
    tags = {tag for one in corpus for tag in (*(one.pos or ()), *{"CLF"} & {*(one.xpos or ())})}
    _check_tags(sorted(tags), "school", names)
    if (
        not tags
        or "CLF" in tags
        or corpus[0].scheme == "school"
        or any(one.phrases for one in corpus)
    ):
        return corpus
    return list(converted(corpus, headwords))


def school_headwords(
    folding: Folding, listed: WordList, whole: WordList
) -> Callable[[Text], Lookup] | None:
    """What the converter joins words by. A word that only the lexicon has is a PHRASE."""
    tags = dict(zip(whole.words, whole.tags, strict=True))
    tags |= {word: "PHRASE" for word in listed.words if word not in tags}
    return headword_lookup(lambda text: folding(text).text, tags) if whole.words else None


def _bundled_start(
    corpora: Iterable[list[Sentence]], kinds: list[str], settings: Mapping[str, object], names: str
) -> Model:
    """The bundled layers that those `kinds` need, for corpora that have only them."""
    cure = "Add a corpus with parts of speech, or name a model with --init."
    if given := [option for option, value in settings.items() if value]:
        cause = (
            f"{kinds[0]} alone are learnt on the bundled words and tags, so --{given[0]} has no use"
        )
        raise SettingError(f"{cause}. Leave it out, or add a corpus with parts of speech.")
    sample = Text("".join(word for corpus in corpora for one in corpus for word in one.words))
    if (characters(sample).kind == HAN).mean() < _LEAST_CHINESE:
        raise DataError(f"{names}: the bundled model cannot tag text that is not Chinese. {cure}")
    model = store.load()
    assert isinstance(model, Model)
    kept = set(model.layers) - set(kinds) if "constituents" in kinds else {"words", "pos"}
    layers = {name: model.layers[name] for name in model.layers if name in kept}
    return replace(model, layers=layers, twin=None)


def _with_uncut(
    model: Model,
    corpora: Sequence[list[Sentence]],
    uncut: Sequence[list[Sentence]],
    layers: Collection[str],
    trainer: Trainer,
    names: str,
) -> Model:
    """The model, having learnt from files that give no words, and from `corpora` that do."""
    for needed in ("pos", *["syntax"] * ("constituents" in layers)):
        if needed not in model.layers:
            raise _no_answers(needed, names)
    cut = [cut_into_phrases(model, corpus) for corpus in uncut if corpus[0].phrases]
    named = [cut_into_words(model, corpus) for corpus in uncut if not corpus[0].phrases]
    if trainer.report and (split := sum(count for _, count in named)) and "words" not in layers:
        trainer.report(f"names that begin or end inside one of the model's words: {split:,}")
    return adapt(model, [*corpora, *cut, *(corpus for corpus, _ in named)], layers, trainer)


def _check_types(
    corpora: Collection[list[Sentence]], init: Model | None, names: str, *, asked: bool
) -> None:
    types = types_in(corpora).union(init.name_types if init else ())
    if not types and (
        asked or not all(corpus[0].is_cut or corpus[0].phrases for corpus in corpora)
    ):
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
    if init and "constituents" not in init.layers and (init.converts or not asked):
        # A few corrected sentences would teach worse phrases than the tree gives.
        chosen.discard("constituents")
    if "constituents" in chosen and not (init and "syntax" in init.layers):
        if asked or "syntax" in gold.layers:
            chosen.add("syntax")
        else:
            chosen.remove("constituents")
    for layer in LAYERS:
        if layer in (chosen or {"pos"}) and layer not in gold.layers:
            raise _no_answers(layer, names)
    return chosen


def _check_tags(tags: Sequence[str], scheme: str, names: str) -> None:
    if len(tags) > TAG_LIMIT:
        cause = f"the corpus has {len(tags):,} different tags, and the limit is {TAG_LIMIT:,}"
        raise DataError(f"{names}: {cause}. Check that each item is word/TAG, in that order.")
    if scheme == "school" and not is_universal(tags):
        stray = next(tag for tag in tags if not is_universal([tag]))
        cause = f"the tag {quoted(stray)} is not UPOS, on which the school scheme is built"
        raise DataError(f"{names}: {cause}. Change the tag, or train a model without that scheme.")
