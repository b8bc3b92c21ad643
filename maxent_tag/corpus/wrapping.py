"""Hard-wrapped text, as from a PDF or an old e-book: noticing it, and joining its paragraphs.

Both are stages over one file's groups of lines, as `read_line_groups` gives them.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from maxent_tag.corpus.files import GROUP_CHARACTERS, LINE_LIMIT

_CLOSED = re.compile(r"[。｡．！？.!?…：:；;][”’」』\"'）)】\]]*\Z")
_NUMBER = "[0-9０-９一二三四五六七八九十百千零〇]{1,7}"
_ITEM = rf"第{_NUMBER}[编章节節条條回]\s|[（(]{_NUMBER}[）)]|{_NUMBER}(?:、|[.．](?!\d))|[•●■◆※]"
_LOOK_AHEAD = 8
_REMEMBERED = 32
# In columns. Text is seldom wrapped narrower, so narrower lines say little about their file.
_NARROWEST = 30
_HEADING_SHARE = 0.6
_SAMPLE_LINES = 200
_FEWEST_FULL_LINES = 6


class _Line(NamedTuple):
    """A line that is not blank. closed: it ends as a sentence does."""

    text: str
    indent: int
    length: int
    width: int
    closed: bool

    @classmethod
    def of(cls, text: str) -> "_Line":
        shown = text.lstrip("\f").rstrip()  # A page break indents nothing.
        indent = _width(shown[: len(shown) - len(shown.lstrip())].expandtabs(4))
        return cls(text, indent, len(shown), _width(shown), bool(_CLOSED.search(shown[-8:])))


def unwrapped(groups: Iterable[list[str]]) -> Iterator[list[str]]:
    """Each paragraph as one line. Blank lines stay, and the grouping changes no paragraph."""
    joiner = _Joiner()
    for lines in groups:
        if paragraphs := [paragraph for line in lines for paragraph in joiner.add(line)]:
            yield paragraphs
    if paragraphs := list(joiner.finish()):
        yield paragraphs


def unwrapped_text(text: str) -> str:
    """The same for one text, such as a cell."""
    return "\n".join(line for lines in unwrapped([re.split(r"\r\n?|\n", text)]) for line in lines)


def watched_for_wrapping(
    groups: Iterable[list[str]], tell: Callable[[], object]
) -> Iterator[list[str]]:
    """The groups unchanged. Calls `tell`, at most once, if their start is plainly wrapped."""
    groups = iter(groups)
    sample: list[_Line] = []
    for lines in groups:
        sample += map(_Line.of, islice(filter(str.strip, lines), _SAMPLE_LINES - len(sample)))
        if wrapped := _looks_wrapped(sample):
            tell()
        yield lines
        if wrapped or len(sample) == _SAMPLE_LINES:
            break
    yield from groups


def _looks_wrapped(lines: Sequence[_Line]) -> bool:
    """Many lines stop in mid-sentence at one margin, which next to none pass."""
    cut = [line for line in set(lines) if not line.closed]
    if len(cut) < _FEWEST_FULL_LINES:
        return False
    margin = sorted(line.width for line in cut)[len(cut) // 2]
    full = [line.text for line in cut if abs(line.width - margin) <= 0.08 * margin]
    return (
        margin >= _NARROWEST
        and len(full) >= max(_FEWEST_FULL_LINES, len(lines) / 3, len(cut) * 0.6)
        and sum(line.width > 1.15 * margin for line in lines) <= len(lines) / 50
        # Verse, headlines and lists can be as even, but few sentences end inside their lines.
        and sum(
            bool(re.search(r"[。！？]|[.!?] [A-Z]|[一-鿿][.．!?][一-鿿]", text)) for text in full
        )
        >= len(full) / 8
    )


class _Joiner:
    """Settles where each line belongs once it has seen a few more, or a blank one."""

    def __init__(self) -> None:
        self._ahead: deque[_Line] = deque()
        # Lines that stop in mid-sentence show where the margin is.
        self._cut: deque[_Line] = deque(maxlen=_REMEMBERED)
        self._pieces: list[str] = []
        self._size = 0

    def add(self, text: str) -> Iterator[str]:
        if not text.strip():
            yield from self.finish()
            yield text
            return
        self._ahead.append(line := _Line.of(text))
        if not line.closed:
            self._cut.append(line)
        if len(self._ahead) > _LOOK_AHEAD:
            yield from self._settle()

    def finish(self) -> Iterator[str]:
        while self._ahead:
            yield from self._settle()

    def _settle(self) -> Iterator[str]:
        line = self._ahead.popleft()
        text = line.text.lstrip() if self._pieces else line.text
        self._size += len(text) + 1
        if self._ahead and self._runs_on(line, self._ahead[0]):
            self._pieces += [text.rstrip(), self._gap(line, self._ahead[0])]
        else:
            yield "".join([*self._pieces, text])
            self._pieces, self._size = [], 0

    def _runs_on(self, line: _Line, after: _Line) -> bool:
        if self._size + len(after.text) > LINE_LIMIT or not self._cut:
            return False
        margin = self._margin()
        if not line.closed:
            # Under a hanging indent, the lines after the first are the indented ones.
            indented = after.indent > line.indent + 1 and line.width < 0.9 * margin
            widest = max(margin, after.width)
            return not indented and (widest < _NARROWEST or line.width >= _HEADING_SHARE * widest)
        return (
            self._size < GROUP_CHARACTERS
            and after.indent <= line.indent + 1
            and not re.match(_ITEM, after.text.lstrip())
            and line.width <= 1.25 * margin
            and self._is_full(line)
            # Two indented lines in a row are two paragraphs, if wrapped lines begin further left.
            and after.indent <= min(other.indent for other in self._cut) + 1
        )

    def _margin(self) -> int:
        return sorted(line.width for line in self._cut)[len(self._cut) // 2]

    def _is_full(self, line: _Line) -> bool:
        """Some programs wrap by characters and some by columns, so either measure will do."""
        least = 0.8 * self._margin()
        full = [other for other in self._cut if other.width >= least]
        return (
            line.length >= sorted(other.length for other in full)[len(full) // 4]
            or line.width >= sorted(other.width for other in full)[len(full) // 4]
        )

    def _gap(self, line: _Line, after: _Line) -> str:
        """What the line break stands for: a space between words of an alphabet, or nothing."""
        last, first = line.text.rstrip()[-1], after.text.lstrip()[0]
        if _width(last + first) > 2:
            return ""
        if line.text[-1] == " " or after.indent == line.indent + 1:
            return " "
        if last == "-":
            return ""
        if line.width < 1.1 * line.length or (last.islower() and first.isupper()):
            return " "
        # Among Chinese, a number or a Latin word that reaches the margin may be cut anywhere.
        return " " if last.isalpha() and first.isalpha() and not self._is_full(line) else ""


def _width(text: str) -> int:
    """Columns, near enough: what takes three bytes in UTF-8, as Chinese does, takes two."""
    return (len(text.encode(errors="replace")) + len(text)) // 2
