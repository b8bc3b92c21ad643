"""The input of `stats`: all that `count` reads, and the other formats of corpora."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.files import FilePath, GivenText, display_name, read_line_groups
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.corpus.spacing import HAN
from maxent_tag.corpus.vertical import find_delimiter
from maxent_tag.study.kinds import is_running_text, kind_of
from maxent_tag.study.reader import Reader, Words, peeked
from maxent_tag.study.saved.stretches import sample_of
from maxent_tag.tagging.sources import Task, file_tasks


@dataclass(frozen=True)
class _Copy(GivenText):
    """A file's text under its name. It is looked at before it is read, and may be a pipe."""

    name: str

    def __fspath__(self) -> str:
        return self.name


def corpus_tasks(reader: Reader, paths: Iterable[FilePath]) -> Iterator[Task]:
    if not (reader.detect and reader.source.kind == "text"):
        return reader.tasks(paths)
    return file_tasks(paths, lambda path: _tasks(reader, path))


def _tasks(reader: Reader, path: FilePath) -> Iterable[Task]:
    top, groups = peeked(read_line_groups(path, reader.source.encoding))
    kind = kind_of(top)
    # A word and its tag on each line are a corpus, though they look like any table of two columns.
    is_vertical = kind == "csv" and find_delimiter(sample_of(top))
    if not is_vertical and (kind != "text" or is_running_text(top) or not top):
        return reader.tasks_in(path, groups)
    copy = _Copy("\n".join(line for group in groups for line in group), display_name(path))
    sentences = read_corpus(copy)
    content: Batch | Words = Batch.from_sentences(sentences)
    if not (sentences[0].pos or sentences[0].roles) and re.search(HAN, "".join(top)):
        content = Words([" ".join(sentence.words) for sentence in sentences])
    return [Task(content, 0, len(sentences), len(copy.text))]
