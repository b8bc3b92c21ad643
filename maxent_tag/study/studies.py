"""What the commands and the Python functions do alike, once their input is open."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from maxent_tag.errors import DataError, SettingError
from maxent_tag.study import counting, sketch
from maxent_tag.study.corpora import Corpus
from maxent_tag.study.counting import Query
from maxent_tag.study.discovery.entries import with_words
from maxent_tag.study.discovery.own_words import OwnWords, survey
from maxent_tag.study.passages import FILE, Row
from maxent_tag.study.reader import Reader
from maxent_tag.tagging.sources import TABLES, Task
from maxent_tag.tagging.streaming import ClassifierJob, TextJob


def prepared(
    corpora: Sequence[Corpus], discover: bool, aliases: Mapping[str, str] | None = None
) -> list[Corpus]:
    """With their own words and the aliases kept whole. All are cut alike, so that they compare."""
    own = OwnWords()
    if discover:
        corpora = [survey(corpus, own) for corpus in corpora]
    tags, aliases = own.tags(), aliases or {}
    kinds = {name: tags[alias] for alias, name in reversed([*aliases.items()]) if alias in tags}
    # An entry of one character would be cut out of every word that has it.
    tags |= {alias: kinds.get(name) for alias, name in aliases.items() if len(alias) > 1}
    return [replace(with_words(corpus, tags), short_forms=own.short_forms()) for corpus in corpora]


def with_own_words(
    job: TextJob | ClassifierJob, tasks: Iterator[Task], jobs: int | None
) -> tuple[TextJob, Iterator[Task]]:
    """For `tag --discover`: the job with the words of its input, and that input unread."""
    if not isinstance(job, TextJob) or job.source.kind not in ("text", *TABLES):
        raise SettingError(f"--discover is for running text, not {job.source.kind}. Drop it.")
    (corpus,) = prepared([Corpus(Reader(job.pipeline, job.source), tasks, jobs)], True)
    return replace(job, pipeline=corpus.reader.pipeline), iter(corpus.tasks)


def naming_field(id: str | None, group_by: str | None) -> str | None:
    """The field to read beside the text. A count shows no ids, so the group takes their place."""
    return id if group_by in (None, FILE) else group_by


@contextmanager
def grouping(group_by: str | None) -> Iterator[None]:
    """The readers know the field of the groups as --id, which the user has not said."""
    try:
        yield
    except (DataError, SettingError) as error:
        if group_by not in (None, FILE):
            error.args = (str(error).replace("--id", "--group-by"),)
        raise


def count_keys(query: Query, compares: bool, near: str | None) -> tuple[str, ...]:
    """Those of the rows of `counted`, if the options go together."""
    if near is not None and (compares or query.by != "word" or query.ngram > 1):
        given = "--against" if compares else "--ngram" if query.ngram > 1 else "--by"
        raise SettingError(f"--near lists words of one corpus. Drop it, or {given}.")
    keys = counting.KEYNESS_KEYS if compares else counting.FREQUENCY_KEYS
    more = counting.OPINION_KEYS if query.by == "opinion" else ()
    return ("group",) * bool(query.group_by) + (keys + more if near is None else sketch.KEYS)


def counted(
    corpora: Sequence[Corpus], query: Query, top: int | None, near: str | None, discover: bool
) -> list[Row]:
    """corpora: one, and perhaps another to compare it with."""
    corpus, *others = prepared(corpora, discover, query.aliases)
    if near is not None:
        found = sketch.sketches(corpus, near, query, top)
    elif others:
        tallies = counting.tallies(corpus, query)
        other = counting.tallies(others[0], replace(query, group_by=None))[None]
        filled = {group: one for group, one in tallies.items() if one.words} or tallies
        found = {group: counting.keyness(one, other, top) for group, one in filled.items()}
    else:
        tallies = counting.tallies(corpus, query)
        found = {group: counting.frequencies(one, top) for group, one in tallies.items()}
    if not query.group_by:
        return found.get(None, [])
    return [{"group": group} | row for group, rows in found.items() for row in rows]
