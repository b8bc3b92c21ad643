"""What corpora and segmenters put around and between words, and its removal."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from maxent_tag.corpus.files import FilePath, line_error
from maxent_tag.corpus.sentence import NumberedLines
from maxent_tag.corpus.spacing import HAN

# Elements are known by name, because <unk> and <num> are words in many a corpus.
_ABOUT = "docid|docno|doctype|date|date_?time|end_?time|poster|postdate|speaker|source"
_AROUND = "corpus|docs?|header|body|text|headline|dateline|title|p|s|seg|segment|su|msg|turn|post"
_TAG = rf"</?(?:{_ABOUT}|{_AROUND})(?:\s+[\w:.-]+\s*=[^<>]*)?\s*/?>|<\?xml[^<>]*>|<!DOCTYPE[^<>]*>"
_MARKUP = re.compile(rf"<({_ABOUT})\b[^<>]*>[^<>]*</\1>|(?:{_TAG})(?![/_#])", re.IGNORECASE)
_ENDS_IN_TAG = re.compile(rf"(?:{_TAG})\s*$", re.IGNORECASE)

_DELIMITERS = "/|／"
_TREE_OPENING = re.compile(r"\s*\(\s*\(?[A-Z][\w=-]*\s*\([A-Z-][^\s()]*[\s(]")
_LEAF = re.compile(r"\(([^\s()]+)\s+([^\s()]+)\)")
_BRACKET_NAMES = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}


def has_sgml(sample: Iterable[str]) -> bool:
    return any(map(_ENDS_IN_TAG.search, sample))


def without_sgml(line: str) -> str:
    """Without tags such as <S ID=1>, and without the elements that describe a document."""
    return _MARKUP.sub(" ", line) if "<" in line else line


def delimiter_remover(sample: Sequence[str], least: int) -> Callable[[str], str] | None:
    """For text such as jieba's 我/ 爱/ 你, 我 / 爱 / 你 or 我/爱/你, what turns it into 我 爱 你.

    least: how many delimiters it takes to tell that they are not words.
    """
    rows = [line.split() for line in sample]
    inner = [item for row in rows for item in row[:-1]]
    for mark in _DELIMITERS:
        alone = inner.count(mark)
        after_word = sum(item.endswith(mark) for item in inner) - alone
        closing = sum(row[-1].endswith(mark) for row in rows if row)
        between = re.compile(rf"(?<={HAN}){re.escape(mark)}(?={HAN})")
        # A tag or a role in Chinese follows a slash too, but only once or twice in an item.
        counts = [len(between.findall(item)) for row in rows for item in row]
        if alone >= least and alone > 0.45 * len(inner):
            delimiter = rf"\s{re.escape(mark)}\s"
        elif after_word + closing >= least and after_word > 0.6 * len(inner):
            delimiter = rf"{re.escape(mark)}\s"
        elif sum(counts) >= least and sum(count for count in counts if count > 2) > len(counts):
            delimiter = re.escape(mark)
        else:
            continue
        return partial(_undelimited, re.compile(rf"(.+?)(?:{delimiter}|$)"))
    return None


def _undelimited(word: re.Pattern[str], line: str) -> str:
    return " ".join(word.findall(line.strip() + " "))


def has_trees(sample: Sequence[str]) -> bool:
    """Whether these are bracketed trees, as the Penn treebanks have them."""
    return bool(_TREE_OPENING.match(" ".join(sample[:5])))


def tree_leaves(lines: NumberedLines, path: FilePath) -> Iterator[tuple[int, str]]:
    """Each tree as a line of word/TAG items, without its empty elements."""
    items: list[str] = []
    depth = first = 0
    for number, line in lines:
        first = first if depth else number
        depth += line.count("(") - line.count(")")
        leaves = _LEAF.findall(line)
        items += [f"{_BRACKET_NAMES.get(w, w)}/{tag}" for tag, w in leaves if tag != "-NONE-"]
        if depth < 0:
            break
        if not depth:
            yield first, " ".join(items)
            items = []
    if depth:
        raise line_error(path, first, "the tree's brackets do not pair up. Correct them.")
