"""Tagged text with a word a line: the word, its tag and perhaps its role, as columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from sys import intern

from maxent_tag.corpus.files import FilePath, line_error, quoted
from maxent_tag.corpus.sentence import ROLE_NAMES, ROLES, NumberedLines, Sentence
from maxent_tag.corpus.slash import NARROW
from maxent_tag.corpus.spacing import infer_spaces

DOCUMENT_MARK = "-DOCSTART-"

_DELIMITERS = "\t ,;"
_TAG = re.compile(r"[A-Za-z][A-Za-z0-9$*+:_-]{0,11}|\w{1,4}[词詞]|标点|標點")
_CAPITALS = re.compile(r"[A-Z][A-Z0-9$]*")
_CHUNK_LABEL = re.compile(r"[BIMESO]|(?i:[BIMESLU][-_].+|.+[-_][BIMES])")
_HEADINGS = re.compile(
    r"(?i)(word|token|form|char|character|text|字符?|[单單]?[词詞][语語]?)s? (\S+ )*"
    r"(.?pos|tag|label|chunk|ner|class|[词詞]性|[标標][签籤注记記])(s|[-_(（]\S+)?( .*)?"
)
# The ways of writing that a file's labels keep to, and that the last word of a title may not.
_SPELLINGS = re.compile(
    r"([a-z]\S{0,2}|nrfg)|([a-z]\S+)|([A-Z][a-z]{2,})|(\d\S+)|(\w*[词詞])|([一-鿿]\S+)"
)
_SENTENCE_ENDS = frozenset("。！？.!?")
_CLOSERS = frozenset("”’」』）)")
# A run of rows as long as this, with no blank line, has sentences that only their stops divide.
_LONGEST = 300


def are_labels(words: Sequence[str], labels: Sequence[str]) -> bool:
    """Whether a column holds labels, and not the last words of sentences that are equally long."""
    shaped = [label for label in labels if _TAG.fullmatch(label) or _CHUNK_LABEL.fullmatch(label)]
    plain = sum(bool(_CAPITALS.fullmatch(x) or _CHUNK_LABEL.fullmatch(x)) for x in labels)
    if max(len(shaped), plain) <= 0.6 * len(labels):
        return False
    other_script = 2 * sum(not word.isascii() for word in words) > len(words)
    recur = len(labels) >= 10 and 3 * len(set(labels)) <= 2 * len(set(words))
    return plain > 0.6 * len(labels) or other_script or recur


def find_delimiter(sample: Sequence[str]) -> str | None:
    """What divides the columns, if the lines are words with their parts of speech."""
    for delimiter in _DELIMITERS:
        rows = list(filter(None, (_cells(line, delimiter) for line in sample)))
        rows = rows[header_rows(rows) :]
        fitting = [r for r in rows if len(r) == 2 or (len(r) == 3 and r[2] in ROLE_NAMES)]
        if len(fitting) < 2 or len(fitting) < 0.8 * len(rows):
            continue
        words, tags = [row[0] for row in fitting], [row[1] for row in fitting]
        in_chunks = sum(bool(_CHUNK_LABEL.fullmatch(tag)) for tag in tags)
        if are_labels(words, tags) and 2 * in_chunks < len(tags):
            return delimiter
    return None


def parse(lines: NumberedLines, path: FilePath, delimiter: str) -> list[Sentence]:
    split = ((number, _cells(line, delimiter)) for number, line in lines)
    numbered = [(number, row) for number, row in split if row and row[0] != DOCUMENT_MARK]
    del numbered[: header_rows([row for _, row in numbered[:_LONGEST]])]
    width = 3 if numbered and numbered[0][1][-1] in ROLE_NAMES and len(numbered[0][1]) > 2 else 2
    runs: list[Sentence] = []
    previous = -1
    for number, row in numbered:
        if len(row) != width or not all(row):
            cause = f"{quoted(' '.join(row))} has {counted(sum(map(bool, row)))}, not {width}"
            cure = "Give each line a word and its tag" + ", then its role" * (width == 3)
            raise line_error(path, number, f"{cause}. {cure}.")
        if number > previous + 1:
            pos: list[str] = []
            roles: list[str] = []
            runs.append(Sentence([], [], pos, roles=roles if width == 3 else None, line=number))
        runs[-1].words.append(row[0])
        pos.append(intern(row[1].translate(NARROW)))
        if width == 3:
            if row[2] not in ROLE_NAMES:
                cure = f"Use {', '.join(ROLES)}."
                raise line_error(path, number, f"{quoted(row[2])} is not a role. {cure}")
            roles.append(ROLE_NAMES[row[2]])
        previous = number
    # Blank lines that are rarer than full stops divide something larger than sentences.
    few_blanks = sum(word in _SENTENCE_ENDS for run in runs for word in run.words[:-2]) >= len(runs)
    sentences: list[Sentence] = []
    for run in runs:
        sentences += _at_stops(run, path) if few_blanks or len(run.words) > _LONGEST else [run]
    infer_spaces(sentences)
    return sentences


def counted(columns: int) -> str:
    return f"{columns} column{'s' * (columns != 1)}"


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        cells = line.split()
    elif delimiter != "\t" and '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    elif delimiter == "\t":
        cells = line.strip().split("\t") if "\t" in line.strip() else line.split()
        cells = [
            c[1:-1].replace('""', '"') if len(c) > 2 and c[0] == c[-1] == '"' else c for c in cells
        ]
    else:
        cells = line.split(delimiter)
    cells = [intern(cell.strip()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def header_rows(rows: Sequence[Sequence[str]]) -> int:
    """How many of these first rows are the columns' headings, or a title."""
    for count, row in enumerate(rows[:5], 1):
        if _HEADINGS.fullmatch(" ".join(row)):
            return count

    def spelling(row: Sequence[str]) -> int | None:
        return (found := _SPELLINGS.fullmatch(row[-1])) and found.lastindex

    labels = Counter(row[-1] for row in rows)
    usual = {None, 1, *map(spelling, rows[3:])}
    for count, row in enumerate(rows[:3]):
        is_odd = spelling(row) not in usual and labels[row[-1]] == 1 and row[-1] not in ROLE_NAMES
        is_wordy = len(row) > 1 and (len(row[0]) > 1 or row[0] == "#")
        if len(rows) < 6 or not (is_odd and is_wordy):
            return count
    return len(rows[:3])


def _at_stops(run: Sentence, path: FilePath) -> Iterator[Sentence]:
    words, start, stopped = run.words, 0, False
    for end, word in enumerate(words, 1):
        stopped = word in _SENTENCE_ENDS or (stopped and word in _CLOSERS)
        if end == len(words) or (stopped and words[end] not in _CLOSERS | _SENTENCE_ENDS):
            if end - start == len(words) > _LONGEST and not stopped:
                cause = "this looks like a list of words and tags, with no sentences"
                cure = "Put a blank line after each sentence, or pass a word list as --lexicon."
                raise line_error(path, run.line, f"{cause}. {cure}")
            pos, roles = (labels and labels[start:end] for labels in (run.pos, run.roles))
            yield Sentence(words[start:end], [], pos, roles=roles, line=run.line + start)
            start = end
