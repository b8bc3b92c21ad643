"""Evaluating from files: choosing the reader and the scorer."""

from collections.abc import Sequence

import numpy as np

from maxent_tag.arrays import Floats, Ints
from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted
from maxent_tag.corpus.phrases import has_phrases
from maxent_tag.corpus.reading import ANNOTATED, read_corpus
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.corpus.text import code_points
from maxent_tag.errors import DataError, SettingError
from maxent_tag.evaluation.alignment import Spans, align
from maxent_tag.evaluation.chunks import chunk_counts
from maxent_tag.evaluation.constituents import add_constituents
from maxent_tag.evaluation.labels import label_report
from maxent_tag.evaluation.names import add_names
from maxent_tag.evaluation.report import Report
from maxent_tag.evaluation.sentences import compare, score_model, with_answers
from maxent_tag.model.model import Model
from maxent_tag.tagging.tagger import Tagger

TABLE_FORMATS = ("columns", "events")

_EXCERPT = 12


def evaluate(
    gold: FilePath,
    model: Tagger | FilePath | None = None,
    *,
    predicted: FilePath | None = None,
    format: str | None = None,
    raw: bool = False,
    scheme: str | None = None,
    encoding: str = "utf-8",
) -> Report:
    """Score a model, by default the bundled one, or else a file of predictions, against `gold`.

    format: that of `gold`. By default its content, or the kind of model, tells.
    raw: tag each gold sentence's text instead of its words.
    scheme: by default `ud`, if the model has it. "school" scores what `tag` prints by default.
    """
    if scheme == "school" and predicted is not None:
        raise SettingError("a file of predictions is scored as it stands. Drop --scheme.")
    if format not in (None, *ANNOTATED, *TABLE_FORMATS):
        choices = ", ".join(ANNOTATED + TABLE_FORMATS)
        raise SettingError(f"unknown format {quoted(str(format))}. Use one of {choices}.")
    if predicted is not None:
        if model is not None:
            raise SettingError("give either a model or --predicted, not both.")
        if gold == predicted == "-":
            raise SettingError("only one of the two files can be standard input.")
        if format in TABLE_FORMATS:
            from maxent_tag.classifiers.scoring import compare_files

            return _score_labels(*compare_files(gold, predicted, format, encoding))
        return _score_file(gold, predicted, format, encoding)
    loaded = (model if isinstance(model, Tagger) else Tagger.load(model))._model
    readable = ANNOTATED if isinstance(loaded, Model) else (loaded.kind,)
    if format not in (None, *readable):
        cure = f"Name one that was trained on {format} with -m."
        raise SettingError(f"the model reads {', '.join(readable)}, not {format}. {cure}")
    if isinstance(loaded, Model):
        return score_model(loaded, read_corpus(gold, format, encoding), raw, scheme)
    if scheme == "school":
        raise SettingError(f"a model of {loaded.kind} has no schemes. Drop --scheme.")
    if raw:
        raise SettingError(f"a model of {loaded.kind} cannot tag raw text. Drop --raw.")
    from maxent_tag.classifiers.scoring import compare_model

    return _score_labels(*compare_model(loaded, gold, encoding))


def _score_labels(
    gold: Sequence[str], predicted: Sequence[str], confidence: Floats | None, lengths: Ints | None
) -> Report:
    chunks = None
    if lengths is not None:
        tokens = slice(lengths.sum())
        chunks = chunk_counts(gold[tokens], predicted[tokens], lengths)
    return label_report(gold, predicted, confidence=confidence, chunks=chunks)


def _score_file(gold: FilePath, predicted: FilePath, format: str | None, encoding: str) -> Report:
    wanted = read_corpus(gold, format, encoding)
    # No option names this file's format, and a misreading shows when the texts are compared.
    its_format = format if format in ("names", "marked") else None
    given = read_corpus(predicted, its_format, encoding, strict=wanted[0].pos is not None)
    ours, theirs = Spans.of_sentences(wanted), Spans.of_sentences(given)
    if ours.characters != theirs.characters:
        offset = _first_difference(ours.characters, theirs.characters)
        gold_line, _ = _locate(wanted, offset)
        line, column = _locate(given, offset)
        cause = (
            f"the text differs at character {column} of the sentence, spaces aside: it "
            f"{_excerpt(theirs, offset)} where {display_name(gold)}:{gold_line} "
            f"{_excerpt(ours, offset)}"
        )
        raise line_error(predicted, line, f"{cause}. Both files must hold the same text.")
    batches = with_answers(wanted), with_answers(given)
    have_words = wanted[0].is_cut and given[0].is_cut
    report = compare(*batches, align(ours, theirs)) if have_words else Report()
    add_names(report, *batches, ours, theirs)
    if all(map(has_phrases, batches)):
        add_constituents(report, *batches)
    if not report.totals:
        lacking = display_name(predicted if wanted[0].names else gold)
        raise DataError(f"{lacking}: the file has no names. Mark them with NE= in CoNLL-U.")
    return report


def _first_difference(one: str, other: str) -> int:
    size = min(len(one), len(other))
    return int(np.append(code_points(one[:size]) != code_points(other[:size]), True).argmax())


def _locate(sentences: Sequence[Sentence], offset: int) -> tuple[int, int]:
    """The line of the sentence that holds a character, and its place there, counted from 1."""
    for sentence in sentences[:-1]:
        size = len("".join(sentence.text().split()))
        if offset < size:
            return sentence.line, offset + 1
        offset -= size
    return sentences[-1].line, offset + 1


def _excerpt(spans: Spans, offset: int) -> str:
    rest = spans.characters[offset : offset + _EXCERPT]
    return f"has {quoted(rest)}" if rest else "has ended"
