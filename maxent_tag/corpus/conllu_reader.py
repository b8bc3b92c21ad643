"""Sentences and their answers from CoNLL-U."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from sys import intern, maxsize

from maxent_tag.corpus import marked
from maxent_tag.corpus.conllu_blocks import (
    DEPREL,
    FEATS,
    FIELDS,
    FORM,
    HEAD,
    ID,
    MISC,
    UPOS,
    XPOS,
    SentenceLines,
    attribute,
    gather_blocks,
    space_after,
)
from maxent_tag.corpus.files import FilePath, line_error, quoted, read_line_groups
from maxent_tag.corpus.names import LABEL, OUTSIDE, well_formed
from maxent_tag.corpus.sentence import ROLE_NAMES, ROLES, Multiword, Sentence
from maxent_tag.corpus.spacing import close_up

_LINES_AT_ONCE = 1000
_CONSTITUENTS = re.compile(r"#\s*constituents\s*=\s*(.*)")
_NEGATIVE = re.compile(r"\b(Polarity|PronType)=[\w,]*Neg\b")
_SCHEME = re.compile(r"#\s*scheme\s*=\s*(school|ud)")


def read_blocks(path: FilePath, encoding: str = "utf-8") -> Iterator[list[SentenceLines]]:
    """Sentences in groups as they arrive, to be tagged. Their answers are not looked at."""
    return gather_blocks(read_line_groups(path, encoding), path)


def bare_sentence(block: SentenceLines) -> Sentence:
    """The words of a block and the spaces between them, with no answers."""
    words = list(map(intern, block.column(FORM)))
    spaces = list(map(space_after, block.column(MISC)))
    multiwords = []
    for start, fields in block.others:
        if "-" in fields[ID]:
            end = int(fields[ID].partition("-")[2])
            inside = "" if "".join(words[start:end]) == fields[FORM] else " "
            spaces[start:end] = [inside] * (end - start - 1) + [space_after(fields[MISC])]
            multiwords.append(Multiword(start, end, fields[FORM]))
    return Sentence(words, spaces, multiwords=tuple(multiwords), line=block.line)


def parse(lines: Iterable[str], path: FilePath) -> list[Sentence]:
    """A corpus in which every word has the same kinds of answer. Only XPOS may have gaps."""
    rest = iter(lines)
    groups = iter(lambda: list(islice(rest, _LINES_AT_ONCE)), [])
    return sentences_of((block for blocks in gather_blocks(groups, path) for block in blocks), path)


def sentences_of(blocks: Iterable[SentenceLines], path: FilePath) -> list[Sentence]:
    """As `parse`, for some blocks of a file."""
    sentences = list(map(_sentence, blocks))
    close_up(sentences)
    for field, name in (("pos", "UPOS"), ("heads", "HEAD"), ("roles", "Role=")):
        _check_all_or_none(sentences, field, name, path)
    if any(sentence.names for sentence in sentences):
        for sentence in sentences:
            sentence.names = sentence.names or [OUTSIDE] * len(sentence.words)
    if any(sentence.xpos for sentence in sentences):
        for sentence in sentences:
            sentence.xpos = sentence.xpos or ["_"] * len(sentence.words)
            sentence.pos = sentence.pos or sentence.xpos
    return sentences


def _sentence(block: SentenceLines) -> Sentence:
    sentence = bare_sentence(block)
    if "" not in sentence.spaces[:-1] and not sentence.multiwords:
        sentence.spaces = _spaces_in_text(block, sentence.words) or sentence.spaces
    sentence.pos = _answers(block, block.column(UPOS), FIELDS[UPOS])
    xpos = block.column(XPOS)
    if xpos.count("_") < len(xpos):
        sentence.xpos = list(map(intern, xpos))
    heads = _answers(block, block.column(HEAD), FIELDS[HEAD])
    sentence.relations = _answers(block, block.column(DEPREL), FIELDS[DEPREL])
    if (heads is None) != (sentence.relations is None):
        raise block.error(0, "the sentence has only one of HEAD and DEPREL. Give both, or neither.")
    if heads:
        sentence.heads = _tree(block, heads)
    sentence.roles, sentence.names = _roles(block), _names(block)
    if "Neg" in "".join(features := block.column(FEATS)):
        sentence.negative = tuple(at for at, own in enumerate(features) if _NEGATIVE.search(own))
    sentence.scheme = next((s[1] for s in map(_SCHEME.fullmatch, block.comments) if s), None)
    if marks := next((m[1] for m in map(_CONSTITUENTS.fullmatch, block.comments) if m), None):
        try:
            sentence.phrases = marked.over_words(marks, sentence.words)
        except marked.MarkError as error:
            raise block.error(0, str(error)) from None
    return sentence


def _spaces_in_text(block: SentenceLines, words: list[str]) -> list[str] | None:
    """The spaces of the `text` comment, if the words spell it and some of them touch there."""
    pairs = (comment[1:].partition("=") for comment in block.comments)
    text = next((value.strip() for key, _, value in pairs if key.strip() == "text"), "")
    spaces, end = [], 0
    for word in words:
        if not text.startswith(word, end):
            return None
        start = end = end + len(word)
        while text[end : end + 1].isspace():
            end += 1
        spaces.append(text[start:end])
    return [*spaces[:-1], " "] if end == len(text) and "" in spaces[:-1] else None


def _answers(block: SentenceLines, values: list[str], name: str) -> list[str] | None:
    if "_" not in values:
        return list(map(intern, values))
    if values.count("_") == len(values):
        return None
    word = values.index("_")
    cause = f"{quoted(block.column(FORM)[word])} has no {name}, but other words have"
    raise block.error(word, f"{cause}. Fill it in.")


def _roles(block: SentenceLines) -> list[str] | None:
    misc = block.column(MISC)
    if "Role=" not in "".join(misc):
        return None
    names = _answers(block, [attribute(item, "Role") or "_" for item in misc], "Role= in MISC")
    for word, name in enumerate(names or ()):
        if name not in ROLE_NAMES:
            raise block.error(word, f"{quoted(name)} is not a role. Use {', '.join(ROLES)}.")
    return names and [ROLE_NAMES[name] for name in names]


def _names(block: SentenceLines) -> list[str] | None:
    misc = block.column(MISC)
    if "NE=" not in "".join(misc):
        return None
    labels = [attribute(item, "NE") for item in misc]
    for word, label in enumerate(labels):
        if label is not None and not LABEL.fullmatch(label):
            cure = "Write NE=B-PER on a name's first word, and NE=I-PER on its others."
            raise block.error(word, f"{quoted(label)} is not the label of a name. {cure}")
    return well_formed([label or OUTSIDE for label in labels]) if any(labels) else None


@lru_cache(maxsize=1024)
def _head_number(value: str) -> int:
    """What is no number counts as past the end of any sentence."""
    return int(value) if value.isdecimal() and len(value) < 10 else maxsize


def _tree(block: SentenceLines, values: list[str]) -> list[int]:
    size = len(values)
    heads = list(map(_head_number, values))
    if max(heads) > size:
        word = heads.index(max(heads))
        cure = f"Use a word's ID, from 1 to {size}, or 0 for the root."
        raise block.error(word, f"HEAD {quoted(values[word])} is not in the sentence. {cure}")
    if heads.count(0) > 1:
        root = heads.index(0)
        cause = f"this is a second root, after word {root + 1}"
        raise block.error(heads.index(0, root + 1), f"{cause}. Give HEAD 0 to one word only.")
    # Each step doubles how far up a word looks. In the end it sees the root or a word of a cycle.
    above = (0, *heads)
    for _ in range(size.bit_length()):
        above = itemgetter(*above)(above)
        if not any(above):
            return heads
    looped = min(filter(None, above))
    cause = f"the heads form a cycle through word {looped}"
    raise block.error(looped - 1, f"{cause}. Make every word lead to one root, with HEAD 0.")


def _check_all_or_none(sentences: list[Sentence], field: str, name: str, path: FilePath) -> None:
    lacking = [sentence for sentence in sentences if getattr(sentence, field) is None]
    if 0 < len(lacking) < len(sentences):
        other = next(sentence for sentence in sentences if getattr(sentence, field))
        cause = f"the sentence has no {name}, but the one at line {other.line} has"
        cure = "Fill it in, or move such sentences to a file of their own."
        raise line_error(path, lacking[0].line, f"{cause}. {cure}")
