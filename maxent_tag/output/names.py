"""Names as rows."""

from collections.abc import Iterator

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.names import names_in
from maxent_tag.corpus.rows import TSV
from maxent_tag.output.style import Style, lines_of


def write(batch: Batch, first_line: int, style: Style) -> Iterator[str]:
    """A name a line: line number, start, end, text and type."""
    first, last, kind = names_in(batch)
    if len(first):
        line, start, end = lines_of(batch, first), batch.start[first], batch.end[last]
        places = start - batch.line_start[line], end - batch.line_start[line]
        texts = batch.text.slices(start, end)
        yield TSV.rows(style.line_names(line, first_line), *places, texts, style.named(kind))
