"""Build the bundled model.

    python models/build.py DATA [-o MODEL] [--share FRACTION]

corpora/README.md says what the data folder holds. --share trains on a part of the silver corpora.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import labels
from constructions import constructions
from headwords import headword_lines, lexicon_lines
from renaming import renamed
from short_sentences import short_sentences
from slimming import slimmed
from slips import mended

import maxent_tag
from maxent_tag.corpus import conllu_writer
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.learning.name_corpora import cut_into_words
from maxent_tag.model import store

# The teacher is below this on one sentence in fifty, mostly tables, formulas and lists.
LEAST_CONFIDENCE = 0.7
TREEBANK_COPIES = 4
_CUTTER_STEP = 6


def taught(sentences: Path, packed: Path) -> list[Sentence]:
    found = labels.join(sentences, packed)
    trusted = (one.sentence for one in found if one.confidence >= LEAST_CONFIDENCE)
    return list(filter(None, map(mended, trusted)))


def read_news(data: Path, examples: list[Path]) -> list[Sentence]:
    """AISHELL's clauses that have names, in pairs with punctuation, as words with no other labels.

    The file has characters, so a quick model of the `examples` cuts them.
    """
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
    lexicon = data / "lexicon/jieba-dict.txt.gz"
    cutter = maxent_tag.train(examples, layers="words", algorithm="adagrad", lexicon=lexicon)
    return cut_into_words(cutter._text_model, pairs)[0]


def written(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(lines)
    return path


def prepare(data: Path, scratch: Path, share: float) -> dict:
    """The files to train on, as arguments of `train`."""

    def corpus(name: str, sentences: list[Sentence]) -> Path:
        return written(scratch / name, conllu_writer.write(Batch.from_sentences(sentences)))

    def word_list(name: str, lines: Iterable[str]) -> Path:
        return written(scratch / name, (f"{line}\n" for line in lines))

    treebank_path = data / "names/zh_gsdsimp-names-train.conllu.gz"
    treebank = read_corpus(treebank_path)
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
    # With the general corpus, these have two teachers' labels, whose errors partly cancel.
    factual_path = corpus("factual.conllu", factual)
    sample = corpus("sample.conllu", genres[::_CUTTER_STEP])
    return {
        "corpora": [
            *[treebank_path] * TREEBANK_COPIES,
            corpus("general.conllu", general + short_sentences(everything)),
            corpus("genres.conllu", genres + constructions() + renamed(treebank + genres)),
            factual_path,
            corpus("news.conllu", read_news(data, [treebank_path, sample])),
        ],
        "lexicon": word_list("lexicon.txt", lexicon_lines(data / "lexicon")),
        "headwords": word_list("headwords.txt", headword_lines(data / "lexicon", everything)),
        "fold": data / "lexicon/traditional-simplified.tsv",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", default=Path(__file__).with_name("zh.model"))
    parser.add_argument("--share", type=float, default=1.0)
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            tagger = maxent_tag.train(
                **prepare(arguments.data, Path(scratch), arguments.share),
                algorithm="adagrad",
                scheme="school",
                report=partial(print, file=sys.stderr),
            )
        store.save(slimmed(tagger._text_model), arguments.output)
    except maxent_tag.MaxentTagError as error:
        parser.exit(1, f"Error: {error}\n")


if __name__ == "__main__":
    main()
