"""`count`, `find`, `keywords` and `discover` from Python. Their rows are those of `--json`."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice, tee
from typing import Any, TypeAlias, TypedDict, Unpack

from maxent_tag.corpus.files import FilePath, quoted
from maxent_tag.errors import SettingError
from maxent_tag.study import concordance, studies
from maxent_tag.study import keywords as ranking
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.counting import Query
from maxent_tag.study.discovery import own_words
from maxent_tag.study.lists import Aliases, Stop, StopWords, read_aliases
from maxent_tag.study.passages import FILE, Row
from maxent_tag.study.patterns import Pattern
from maxent_tag.study.reader import Reader
from maxent_tag.tagging.sources import Source, Task, input_files
from maxent_tag.tagging.tagger import Tagger, pipeline_of, text_groups

# One text, several, a mapping of ids to texts, a pandas Series or DataFrame, or a file or folder.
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
    ngram: int = 1,
    stop: Stop = (),
    aliases: Aliases | None = None,
    group_by: str | None = None,
    discover: bool = True,
    **reading: Unpack[Reading],
) -> list[dict[str, Any]]:
    """A frequency list; with `against`, the key items; with `near`, a word's sketch.

    stop: "default", a file or some words. aliases: a file, or each name with its other names.
    """
    _at_least(1, top=top)
    tags = pos.replace(",", " ").split() if isinstance(pos, str) else list(pos)
    query = Query(by, tags, ngram, StopWords.of([stop]), read_aliases(aliases), group_by)
    studies.count_keys(query, against is not None, near)
    if group_by == FILE and not isinstance(texts, os.PathLike):
        _check_column(texts, FILE, "group_by")
        reading["id"], query = FILE, replace(query, group_by="a column")
    reading["id"] = studies.naming_field(reading.get("id"), group_by)
    with studies.grouping(group_by):
        corpora = [_corpus(texts, against, **reading)]
        if against is not None:
            reading["id"] = None
            corpora.append(_corpus(against, texts, **reading))
        return studies.counted(corpora, query, top, near, discover)


def find(
    pattern: str,
    texts: Texts,
    *,
    width: int = concordance.WIDTH,
    sort: str | None = None,
    discover: bool = True,
    **reading: Unpack[Reading],
) -> list[dict[str, Any]]:
    """Each match of a pattern such as "学习/NOUN", with `width` characters on either side."""
    _at_least(0, width=width)
    _one_of((None, *concordance.SIDES), sort=sort)
    parsed, rows = Pattern.parse(pattern), list[Row]()
    (corpus,) = studies.prepared([_corpus(texts, **reading)], discover)
    concordance.concordance(corpus, parsed, width, sort, rows.extend)
    return rows


def keywords(
    texts: Texts,
    *,
    top: int = ranking.TOP,
    stop: Stop = (),
    per: str = "line",
    discover: bool = True,
    **reading: Unpack[Reading],
) -> list[dict[str, Any]]:
    """A row for each text, or `per` "file", with its `top` best terms and their weights."""
    _at_least(1, top=top)
    _one_of(ranking.TEXTS, per=per)
    if per == FILE and not isinstance(texts, os.PathLike):
        raise SettingError('per="file" is for files. Name a file or a folder with pathlib.Path.')
    stop_words, rows = StopWords.of([stop]), list[Row]()
    (corpus,) = studies.prepared([_corpus(texts, **reading)], discover)
    ranking.keywords(corpus, top, stop_words, per, rows.extend)
    return rows


def discover(
    texts: Texts,
    *,
    top: int | None = None,
    least: int = own_words.LEAST,
    **reading: Unpack[Reading],
) -> list[dict[str, Any]]:
    """The names and terms that the texts use `least` times or more, and the model lacks."""
    _at_least(1, top=top)
    _at_least(2, least=least)
    return own_words.discovered(_corpus(texts, **reading), top, least)


def _at_least(least: int, /, **settings: int | None) -> None:
    for name, value in settings.items():
        if value is not None and value < least:
            raise SettingError(f"{name} must be at least {least}, not {value}.")


def _one_of(choices: Sequence[str | None], **settings: str | None) -> None:
    for name, value in settings.items():
        if value not in choices:
            raise SettingError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")


@cache
def _bundled() -> Tagger:
    return Tagger.load()


def _corpus(
    texts: Any,
    beside: Any = None,
    *,
    tagger: Tagger | None = None,
    jobs: int | None = 1,
    input: str | None = None,
    field: str | None = None,
    id: str | None = None,
    encoding: str = "utf-8",
) -> Corpus:
    """beside: other texts that are read with the same options, and may be what those are for."""
    _at_least(1, jobs=jobs)
    pipeline = pipeline_of(tagger or _bundled())
    if isinstance(texts, os.PathLike):
        has_fields = field is not None or id is not None
        paths = input_files([texts], input, has_fields and beside is None)
        others: list[FilePath] = [beside] if isinstance(beside, os.PathLike) else []
        others += ["-"] * _is_table(beside)
        reader = Reader.of(pipeline, paths, input, field, id, encoding=encoding, beside=others)
        return Corpus(reader, reader.tasks(paths), jobs)
    if _is_table(texts):
        column = texts[_check_column(texts, "text" if field is None else field, "field")]
        names = texts.index if id is None else texts[_check_column(texts, id, "id or group_by")]
        named = zip(map(_blank_if_missing, names.tolist()), column, strict=True)
        return Corpus(Reader(pipeline, Source()), _named_tasks(named), jobs)
    is_for_other = isinstance(beside, os.PathLike) or _is_table(beside)
    if id is not None or (not is_for_other and (input not in (None, "text") or field is not None)):
        cure = "Give a DataFrame, or name a file with pathlib.Path."
        raise SettingError(f"input, field, id and group_by are for a table or a file. {cure}")
    # A Series, like a mapping, has items: its index and its values.
    tasks = _named_tasks(texts.items()) if hasattr(texts, "items") else _tasks(texts)
    return Corpus(Reader(pipeline, Source()), tasks, jobs)


def _is_table(texts: Any) -> bool:
    return hasattr(texts, "columns") and hasattr(texts, "index")


def _check_column(table: Any, name: str, setting: str) -> str:
    if not _is_table(table):
        raise SettingError(f"{setting}={name!r} is for files. Name a folder with pathlib.Path.")
    if list(table.columns).count(name) != 1:
        columns = ", ".join(quoted(str(column)) for column in table.columns[:30])
        cure = f"Give one of its columns as {setting}: {columns}."
        raise SettingError(f"the table has no column {name!r}, or has several. {cure}")
    return name


def _tasks(texts: str | Iterable[str]) -> Iterator[Task]:
    if hasattr(texts, "columns"):  # Looping over a table would give its columns.
        raise TypeError("a table is not a list of texts. Give one of its columns.")
    done = 0
    for group in text_groups([texts] if isinstance(texts, str) else map(_blank_if_missing, texts)):
        yield Task(group, done + 1, len(group), sum(map(len, group)))
        done += len(group)


def _named_tasks(named: Iterable[tuple[Any, str]]) -> Iterator[Task]:
    names, texts = tee(named)
    for task in _tasks(text for _, text in texts):
        yield task._replace(ids=[name for name, _ in islice(names, task.length)])


def _blank_if_missing(text: Any) -> Any:
    """pandas gives an empty cell as None, NaN or NA."""
    return "" if not isinstance(text, str) and str(text) in ("None", "nan", "<NA>") else text
