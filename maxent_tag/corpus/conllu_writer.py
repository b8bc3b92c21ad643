"""CoNLL-U from a batch: written afresh, or filled into the lines that the words came from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from maxent_tag.arrays import Ints, run_starts
from maxent_tag.corpus import marked
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.conllu_blocks import (
    DEPREL,
    HEAD,
    MISC,
    NO_SPACE,
    UPOS,
    WIDTH,
    XPOS,
    SentenceLines,
    escaped,
    with_attribute,
)
from maxent_tag.corpus.conllu_reader import bare_sentence
from maxent_tag.corpus.interleaving import (
    Strings,
    interleave,
    number_column,
    with_endings,
    word_lines,
    word_runs,
)
from maxent_tag.corpus.names import OUTSIDE
from maxent_tag.corpus.phrases import has_phrases, levels_of
from maxent_tag.corpus.sentence import SCHOOL_TAGS, UPOS_TAGS

_NEAREST_UNIVERSAL = {"CLF": "NOUN"}
_OWN_TAG = "OwnTag"
_ODD_SPACES = re.compile(r"[^\S\n]{2,}|[\t\v\f\r\x1c-\x1f\x85\u2028\u2029]")
_NOT_IN_AN_ID = re.compile(r"[\s/\x00-\x1f]")
_MARKS_KEY = re.compile(r"#\s*constituents\s*=")
_COMMENT_KEY = re.compile(r"#\s*(\w+)\s*=")


def is_xpos(tagset: str, labels: Iterable[str]) -> bool:
    """Whether a model's tags belong in XPOS. A refined label, such as PART:SFN, is universal."""
    return tagset == "xpos" or any(name.split(":")[0] not in SCHOOL_TAGS for name in labels)


class DistinctIds:
    """Ids for `write` that are all different, as those of sentences must be."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def __call__(self, id: str, number: int) -> str:
        """An empty id becomes the record's number, and a repeated one gets # and the number."""
        id = unicodedata.normalize("NFC", _NOT_IN_AN_ID.sub("_", id)) or str(number)
        while id in self._taken:
            id += f"#{number}"
        self._taken.add(id)
        return id


def write(
    batch: Batch, *, first_line: int = 1, ids: Sequence[str] | None = None, xpos: bool = False
) -> Iterator[str]:
    """Sentences named LINE-1, LINE-2 ..., whose MISC holds all the whitespace of their line.

    The text comes in pieces, since that of one very long line would fill the memory.
    ids: what to call the lines, if not by their numbers.
    """
    if not len(batch):
        return
    gaps = _gaps(batch)
    numbers = range(first_line, first_line + len(batch.line_start))
    names = numbers if ids is None else [_NOT_IN_AN_ID.sub("_", id) for id in ids]
    comments, misc = _comments(batch, gaps, names), _misc(batch, gaps)
    for words in word_runs(batch):
        starts = number_column(batch.position[words] + 1)
        for word in np.flatnonzero(batch.position[words] == 0).tolist():
            starts[word] = next(comments) + "1"
        forms = _forms(batch.changed(start=batch.start[words], end=batch.end[words]))
        answers = _answers(batch, words, xpos)
        upos, own_tag, head, relation = (answers.get(f, "_") for f in (UPOS, XPOS, HEAD, DEPREL))
        tags = "\t_\t", upos, "\t", own_tag, "\t_\t"
        rest = head, "\t", relation, "\t_\t", misc[words[0] : words[-1] + 1]
        yield interleave(starts, "\t", forms.split("\n")[:-1], *tags, *rest)


def fill(
    blocks: Sequence[SentenceLines], batch: Batch, *, first_line: int = 1, xpos: bool = False
) -> str:
    """The blocks with the answers that `batch` has for their words. All else is kept."""
    fields = [field for block in blocks for field in block.fields]
    answers = _answers(batch, np.arange(len(batch)), xpos)
    if UPOS in answers:
        _keep_xpos(fields, answers.pop(XPOS, ["_"] * len(batch)))
    for field, column in answers.items():
        fields[field::WIDTH] = column
    if batch.role:
        marked = zip(fields[MISC::WIDTH], batch.role.strings(), strict=True)
        fields[MISC::WIDTH] = [with_attribute(misc, "Role", role) for misc, role in marked]
    if batch.name:
        fields[MISC::WIDTH] = map(_with_name, fields[MISC::WIDTH], batch.name.strings())
    rows = map("\t".join, zip(*[iter(fields)] * WIDTH, strict=True))
    lines = []
    for number, (block, marks) in enumerate(zip(blocks, _marks(batch), strict=True), first_line):
        words = [next(rows) for _ in range(len(block.fields) // WIDTH)]
        for before, other in reversed(block.others):
            words.insert(before, "\t".join(other))
        comments = [one for one in block.comments if not (marks and _MARKS_KEY.match(one))]
        lines += [*comments, *_missing_comments(block, number), *filter(None, [marks]), *words, ""]
    return interleave(lines, "\n")


def _with_name(misc: str, label: str) -> str:
    if label == OUTSIDE:
        return with_attribute(misc, "NE", None) if "NE=" in misc else misc
    return with_attribute(misc, "NE", label)


def _keep_xpos(fields: list[str], own_tags: Strings) -> None:
    """Enter the tags that are not UPOS. Where the input has an XPOS, they go to MISC instead."""
    for row, tag in zip(range(0, len(fields), WIDTH), own_tags, strict=True):
        if tag != "_" and fields[row + XPOS] == "_":
            fields[row + XPOS] = tag
        displaced = None if tag in ("_", fields[row + XPOS]) else tag.replace("|", r"\p")
        if displaced or _OWN_TAG in fields[row + MISC]:
            fields[row + MISC] = with_attribute(fields[row + MISC], _OWN_TAG, displaced)


def _missing_comments(block: SentenceLines, number: int) -> Iterable[str]:
    keys = {key[1] for key in map(_COMMENT_KEY.match, block.comments) if key}
    if "sent_id" not in keys:
        yield f"# sent_id = {number}"
    if "text" not in keys:
        yield f"# text = {_ODD_SPACES.sub(' ', bare_sentence(block).text())}"


def _forms(batch: Batch) -> str:
    """The words, a line each, with no whitespace that a field may not hold."""
    return _ODD_SPACES.sub(" ", word_lines(batch))


def _answers(batch: Batch, words: Ints, xpos: bool) -> dict[int, Strings]:
    """The fields that the batch can fill."""
    columns = {}
    pos = batch.pos and batch.pos.take(words)
    if pos and xpos:
        columns[XPOS] = pos.strings()
    elif pos:
        names = pos.names
        universal = [n if n in UPOS_TAGS else _NEAREST_UNIVERSAL.get(n, "X") for n in names]
        columns[UPOS] = pos.renamed(universal).strings()
        if own := [name for name in names if name not in UPOS_TAGS]:
            columns[XPOS] = pos.renamed([n if n in own else "_" for n in names]).strings()
    if batch.xpos:
        columns[XPOS] = batch.xpos.take(words).strings()
    if batch.head is not None and batch.relation:
        columns[HEAD] = number_column(batch.local_heads()[words])
        columns[DEPREL] = batch.relation.take(words).strings()
    return columns


def _gaps(batch: Batch) -> Labels:
    """The whitespace after each word, which for the last of a line ends in LF."""
    line = batch.line.take(batch.sentence)
    ends_line = np.diff(line, append=-1) != 0
    stop = np.where(ends_line, batch.line_end.take(line), np.roll(batch.start, -1))
    ids = stop - batch.end  # So far right for "" and " ", the usual gaps.
    is_space = batch.text.codes.take(batch.end, mode="clip") == ord(" ")
    odd = np.flatnonzero(ends_line | (ids > is_space))
    spaces = batch.text.slices(batch.end[odd], stop[odd])
    others = Labels.from_strings(
        gap + "\n" * ends for gap, ends in zip(spaces, ends_line[odd].tolist(), strict=True)
    )
    ids[odd] = others.ids + 2
    return Labels(("", " ", *others.names), ids)


def _comments(batch: Batch, gaps: Labels, names: Sequence[object]) -> Iterator[str]:
    shown = ("\n", *map(_on_one_line, gaps.names))
    after = Labels(shown, np.where(batch.remaining == 0, 0, gaps.ids + 1))
    texts = with_endings(_forms(batch), after.strings()).split("\n")[:-1]
    in_line = np.bincount(batch.line)
    places = np.arange(len(batch.line)) - run_starts(in_line).take(batch.line) + 1
    rows = zip(batch.line.tolist(), places.tolist(), texts, _marks(batch), strict=True)
    for line, place, text, marks in rows:
        yield f"# sent_id = {names[line]}-{place}\n# text = {text}\n" + (marks and f"{marks}\n")


def _marks(batch: Batch) -> list[str]:
    """For each sentence, the comment that has its constituents, or nothing."""
    if not has_phrases(batch):
        return [""] * len(batch.lengths)
    found = marked.write(batch, levels_of(batch), pivots=True)
    return [one and f"# constituents = {one}" for one in found]


def _on_one_line(gap: str) -> str:
    return "".join(c if c == "\t" or unicodedata.category(c) == "Zs" else " " for c in gap)


def _misc(batch: Batch, gaps: Labels) -> Strings:
    """Each word's last field, with the end of its line and of its sentence."""
    roles = batch.role or Labels(("",), np.zeros(len(batch), np.int64))
    pairs, ids = np.unique(gaps.ids * len(roles.names) + roles.ids, return_inverse=True)
    distinct = [divmod(pair, len(roles.names)) for pair in pairs.tolist()]
    names = tuple(_misc_field(roles.names[role], gaps.names[gap]) for gap, role in distinct)
    endings = tuple(name + end for end in ("\n", "\n\n") for name in names)
    column = Labels(endings, ids + len(names) * (batch.remaining == 0)).strings()
    if batch.name:
        (named,) = (~batch.name.among(OUTSIDE)).nonzero()
        for word, label in zip(named.tolist(), batch.name.take(named).strings(), strict=True):
            column[word] = _with_first(column[word], "NE", label)
    opens_line = np.diff(batch.line, prepend=-1) != 0
    words, line_start = batch.first[opens_line], batch.line_start[batch.line[opens_line]]
    indents = batch.text.slices(line_start, batch.start[words])
    for word, indent in zip(words.tolist(), indents, strict=True):
        if indent:
            column[word] = _with_first(column[word], "SpacesBefore", escaped(indent))
    return column


def _with_first(ending: str, name: str, value: str) -> str:
    """One more attribute in a MISC field that has the end of its line."""
    field, newline, rest = ending.partition("\n")
    return with_attribute(field, name, value) + newline + rest


def _misc_field(role: str, gap: str) -> str:
    items = [f"Role={role}"] if role else []
    if gap != " ":
        items.append(f"SpacesAfter={escaped(gap)}" if gap else NO_SPACE)
    return "|".join(items) or "_"
