"""Build the bundled model.

    python models/build.py DATA [-o MODEL] [--share FRACTION]

corpora/README.md says what the data folder holds. --share trains on a part of the silver corpora.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from functools import partial, reduce
from itertools import chain
from pathlib import Path

import labels
import parses
from constructions import constructions
from cutter import bundled_cutter
from headwords import headword_lines, lexicon_lines
from marking import key, marked_rows
from phrasing import first_marks, later_marks, with_phrases
from renaming import renamed
from short_sentences import short_sentences
from slimming import slimmed
from slips import mended

import maxent_tag
from maxent_tag.conversion.corpora import converted
from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus import conllu_writer
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.features.folding import Folding, read_character_pairs
from maxent_tag.learning.cascade import fit_to_syntax
from maxent_tag.learning.gold import gather
from maxent_tag.learning.lexicon import build_lexicon
from maxent_tag.learning.name_corpora import cut_into_words
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.text import school_headwords
from maxent_tag.model import store
from maxent_tag.model.model import Model
from maxent_tag.parallel.machine import usable_cores
from maxent_tag.pretokenizer.rules import choose_rules
from maxent_tag.pretokenizer.word_lists import read_word_list
from maxent_tag.tagging.pipeline import Pipeline

# The teacher is below this on one sentence in fifty, mostly tables, formulas and lists.
LEAST_CONFIDENCE = 0.7
TREEBANK_COPIES = 4
# A third adds 0.6 to LAS, but nothing to the phrases, which the printed tree then follows.
PARSER_PASSES = 2


def taught(sentences: Path, packed: Path) -> list[Sentence]:
    found = labels.join(sentences, packed)
    trusted = (one.sentence for one in found if one.confidence >= LEAST_CONFIDENCE)
    return list(filter(None, map(mended, trusted)))


def read_news(data: Path, cutter: Model) -> list[Sentence]:
    """AISHELL's clauses that have names, in pairs with punctuation, cut and tagged."""
    clauses = read_corpus(data / "names/aishell-ner.txt.gz", "names")
    named = list({one.text(): one for one in clauses if set(one.names) != {OUTSIDE}}.values())
    half = len(named) // 2
    pairs = [
        replace(
            one,
            words=[*one.words, "，", *other.words, "。"],
            spaces=[""] * (len(one.words) + len(other.words) + 2),
            names=[*one.names, OUTSIDE, *other.names, OUTSIDE],
        )
        for one, other in zip(named[:half], named[half:], strict=False)
    ]
    # The file has characters. They are cut and tagged as the treebank would, and then converted.
    cut = cut_into_words(cutter, pairs)[0]
    tagged = Pipeline(cutter, ["pos"], "ud", refined=True).words(Batch.from_sentences(cut))
    return [replace(one, pos=other.pos) for one, other in zip(cut, tagged.sentences(), strict=True)]


def with_names(corpus: list[Sentence], model: Model) -> list[Sentence]:
    """The converter joins the parts of a name, so a corpus that has no names borrows a model's."""
    found = Pipeline(model, ["names"], "ud").words(Batch.from_sentences(corpus)).sentences()
    return [replace(one, names=other.names) for one, other in zip(corpus, found, strict=True)]


def written(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(lines)
    return path


def prepare(data: Path, scratch: Path, share: float) -> dict:
    """The files to train on, as arguments of `train`. The corpora are in the school scheme."""
    treebank_model = store.load(Path(__file__).with_name("zh-ud.model"))
    assert isinstance(treebank_model, Model)
    treebank = read_corpus(data / "names/zh_gsdsimp-names-train.conllu.gz")
    silver = data / "silver/zh-silver.conllu.gz"
    general, factual, genres = (
        sentences[:: round(1 / share)]
        for sentences in (
            read_corpus(silver),
            taught(labels.write_factual(silver, scratch / "factual.tsv"), labels.FACTUAL_LABELS),
            taught(data / "raw/zh-genres.tsv.gz", labels.LABELS),
        )
    )
    everything = treebank + general + genres
    lists = {
        name: written(scratch / f"{name}.txt", (f"{line}\n" for line in lines))
        for name, lines in (
            ("lexicon", lexicon_lines(data / "lexicon")),
            ("headwords", headword_lines(data / "lexicon", everything)),
        )
    }
    fold = data / "lexicon/traditional-simplified.tsv"
    folding = Folding(read_character_pairs(fold, "utf-8"))
    lookup = school_headwords(folding, *(read_word_list(path, "utf-8") for path in lists.values()))

    held_out = {key(row[2]) for row in marked_rows(data, "dev")}

    def corpus(name: str, sentences: list[Sentence], **dropped: None) -> Path:
        unseen = [one for one in sentences if key(one.text()) not in held_out]
        school = [replace(one, **dropped) for one in converted(unseen, lookup)]
        text = conllu_writer.write(Batch.from_sentences(school))
        return written(scratch / f"{name}.conllu", chain(["# scheme = school\n"], text))

    general = with_names(general + short_sentences(everything), treebank_model)
    corpora = [
        *[corpus("treebank", treebank)] * TREEBANK_COPIES,
        corpus("general", general, names=None),
        corpus("genres", genres + constructions()),
        # With the general corpus, these have two teachers' labels, whose errors partly cancel.
        corpus("factual", factual),
        corpus("news", read_news(data, treebank_model), pos=None),
        corpus("renamed", renamed(treebank + genres)),
    ]
    return {"corpora": corpora, "fold": fold, **lists}


def fit_parser(files: dict, trainer: Trainer) -> tuple[Model, Batch, Batch]:
    """The layers from pos to syntax; the corpus; and their parse of each sentence as if new."""
    read = {path: read_corpus(path) for path in dict.fromkeys(files["corpora"])}
    folding = Folding(read_character_pairs(files["fold"], "utf-8"))
    gold = gather([read[path] for path in files["corpora"]], folding, xpos=False, refine=False)
    del read
    lists = (read_word_list(files[name], "utf-8") for name in ("lexicon", "headwords"))
    lexicon = build_lexicon(gold, *lists, folding)
    start = Model(folding, lexicon, {}, "school", rules=choose_rules(gold.batch))
    settings = TrainingSettings(gold, lexicon, trainer, False, parser_passes=PARSER_PASSES)
    layers, parse = fit_to_syntax(settings, ("pos", "names", "syntax", "constituents"), start)
    return reduce(Model.with_layer, layers, start), gold.batch, parses.as_batch(parse)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", default=Path(__file__).with_name("zh.model"))
    parser.add_argument("--share", type=float, default=1.0)
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            files = prepare(arguments.data, Path(scratch), arguments.share)
            trainer = Trainer(
                "adagrad", jobs=usable_cores(), report=partial(print, file=sys.stderr)
            )
            model, corpus, held_out = fit_parser(files, trainer)
            model = model.with_layer(bundled_cutter(arguments.data, files, model.rules, trainer))
        first = first_marks(arguments.data, model, corpus, held_out)
        model = with_phrases(model, first, later_marks(corpus, held_out), trainer)
        store.save(slimmed(model), arguments.output)
    except maxent_tag.MaxentTagError as error:
        parser.exit(1, f"Error: {error}\n")


if __name__ == "__main__":
    main()
