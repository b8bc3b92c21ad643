"""`count`, `find` and `keywords` from Python. Their rows are those that `--json` prints."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, TypeAlias, TypedDict, Unpack

from maxent_tag.errors import SettingError
from maxent_tag.study import concordance, counting
from maxent_tag.study import keywords as ranking
from maxent_tag.study.passages import KINDS, Content, Corpus, Reader, Row, reference_field
from maxent_tag.study.patterns import Pattern
from maxent_tag.study.sketch import sketch
from maxent_tag.tagging.sources import Source, Task, input_files
from maxent_tag.tagging.tagger import Tagger, pipeline_of, text_groups

Texts: TypeAlias = str | Iterable[str] | Mapping[Any, str] | os.PathLike[str]


class Reading(TypedDict, total=False):
    """tagger: the model and its options. The rest are as on the command line, but `jobs` is 1."""

    tagger: Tagger | None
    jobs: int | None
    input: str | None
    field: str | None
    id: str | None
    encoding: str


def count(
    texts: Texts,
    *,
    by: str = "word",
    pos: str | Iterable[str] = (),
    top: int | None = None,
    against: Texts | None = None,
    near: str | None = None,
    **reading: Unpack[Reading],
) -> list[dict[str, Any]]:
    """A frequency list; with `against`, the key items; with `near`, a word's sketch.

    texts: one text, several, a mapping of ids to texts, or the `pathlib.Path` of a file.
    """
    tags = pos.replace(",", " ").split() if isinstance(pos, str) else list(pos)
    corpus = _corpus(texts, **reading)
    other = None if against is None else _reference(against, reading)
    return counted(corpus, by, tags, top, other, near)


def counted(
    corpus: Corpus,
    by: str,
    tags: list[str],
    top: int | None,
    other: Corpus | None,
    near: str | None,
    chinese: bool = False,
) -> list[Row]:
    _at_least(1, top=top)
    if near is not None:
        if other is not None or by != "word":
            given = "--by" if other is None else "--against"
            raise SettingError(f"--near lists words of one corpus. Drop it, or {given}.")
        return sketch(corpus, near, tags, top, chinese)
    found = counting.tally(corpus, by, tags, chinese)
    if other is None:
        return counting.frequencies(found)[:top]
    return counting.keyness(found, counting.tally(other, by, tags, chinese))[:top]


def find(
    pattern: str, texts: Texts, *, width: int = concordance.WIDTH, **reading: Unpack[Reading]
) -> list[dict[str, Any]]:
    """Each match of a pattern such as "学习/NOUN", with `width` characters on either side."""
    _at_least(0, width=width)
    rows: list[Row] = []
    concordance.concordance(_corpus(texts, **reading), Pattern.parse(pattern), width, rows.extend)
    return rows


def keywords(
    texts: Texts, *, top: int = ranking.TOP, **reading: Unpack[Reading]
) -> list[dict[str, Any]]:
    """A row for each text, with its `top` best terms and their weights."""
    _at_least(1, top=top)
    rows: list[Row] = []
    ranking.keywords(_corpus(texts, **reading), top, rows.extend)
    return rows


def _at_least(least: int, **settings: int | None) -> None:
    for name, value in settings.items():
        if value is not None and value < least:
            raise SettingError(f"{name} must be at least {least}, not {value}.")


@cache
def _bundled() -> Tagger:
    return Tagger.load()


def _corpus(
    texts: Texts,
    tagger: Tagger | None = None,
    jobs: int | None = 1,
    input: str | None = None,
    field: str | None = None,
    id: str | None = None,
    encoding: str = "utf-8",
) -> Corpus:
    _at_least(1, jobs=jobs)
    if input not in (None, *KINDS):
        raise SettingError(f"unknown input {input!r}. Choose from {', '.join(KINDS)}.")
    pipeline = pipeline_of(tagger or _bundled())
    if isinstance(texts, os.PathLike):
        paths = input_files([texts], input, field is not None or id is not None)
        source = Source.chosen(paths, input, field, id, encoding=encoding)
        reader = Reader(pipeline, source, detect=input is None)
        return Corpus(reader, reader.tasks(paths), jobs)
    if input not in (None, "text") or field or id:
        raise SettingError("input, field and id are for a file. Name it with pathlib.Path.")
    if hasattr(texts, "columns"):  # Looping over a DataFrame would give its column names.
        raise TypeError("a table is not a list of texts. Give one of its columns.")
    return Corpus(Reader(pipeline, Source()), _tasks(texts), jobs)


def _reference(texts: Texts, reading: Reading) -> Corpus:
    tagger, jobs = reading.get("tagger"), reading.get("jobs", 1)
    if not isinstance(texts, os.PathLike):
        return _corpus(texts, tagger, jobs)
    kind, encoding = reading.get("input"), reading.get("encoding", "utf-8")
    field = reference_field(input_files([texts], kind), kind, reading.get("field"))
    return _corpus(texts, tagger, jobs, kind, field, None, encoding)


def _tasks(texts: str | Iterable[str] | Mapping[Any, str]) -> Iterator[Task]:
    ids = list(texts) if isinstance(texts, Mapping) else None
    each = texts.values() if isinstance(texts, Mapping) else texts
    done = 0
    for group in text_groups([each] if isinstance(each, str) else map(_blank_if_missing, each)):
        named = None if ids is None else ids[done : done + len(group)]
        yield Task(Content("text", group), done + 1, len(group), sum(map(len, group)), named)
        done += len(group)


def _blank_if_missing(text: Any) -> Any:
    """pandas gives an empty cell as None, NaN or NA."""
    return "" if not isinstance(text, str) and str(text) in ("None", "nan", "<NA>") else text
