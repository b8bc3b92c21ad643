"""Lines of word/TAG items, as `tag` prints them by default."""

from collections.abc import Iterable, Iterator

import numpy as np

from maxent_tag.corpus import slash
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.detection import detect_separator
from maxent_tag.corpus.files import FilePath
from maxent_tag.study.saved.stretches import Stretch, cut_at_stops, sample_of, stretches


def read(groups: Iterable[list[str]], path: FilePath) -> Iterator[tuple[Stretch, int]]:
    """Each stretch, and how many lines it has."""
    return ((one, one.text.count("\n")) for one in stretches("slash", groups, path))


def as_batch(stretch: Stretch) -> Batch:
    """With a line for each of the file's, blank ones too."""
    lines = stretch.lines()
    sample = sample_of(lines)
    separator = "/" if all(map(slash.ends_in_role, sample)) else detect_separator(sample)
    sentences = slash.parse(enumerate(lines, stretch.first_line), stretch.path, separator)
    batch = Batch.from_sentences(sentences)
    line = np.array([sentence.line - stretch.first_line for sentence in sentences], np.int64)
    start, end = np.zeros((2, len(lines)), np.int64)
    start[line], end[line] = batch.line_start, batch.line_end
    return cut_at_stops(batch.changed(line=line, line_start=start, line_end=end))
