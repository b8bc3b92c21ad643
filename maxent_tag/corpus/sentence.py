"""A sentence as a corpus gives it, and the tags and roles that it may have."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

# The parts of speech of Universal Dependencies, and the one that `school` adds.
_UPOS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
UPOS_TAGS = frozenset(_UPOS.split())
SCHOOL_TAGS = UPOS_TAGS | {"CLF"}

# The lines of a file that are not blank, each after its number.
NumberedLines: TypeAlias = Iterable[tuple[int, str]]

ROLES = ("subject", "predicate", "object", "attribute", "adverbial", "complement", "none")

# A pivot is an object that is also the subject of the next verb: 他 in 请他吃饭.
PIVOT = "pivot"
# Constituents are a label for each word on each level: the phrases that hold no others, then the
# clauses from the outermost in. A span's first word has its role, and its others WITHIN.
LEVELS = ("phrase", "clause1", "clause2", "clause3", "clause4")
WITHIN, NO_CLAUSE, UNMARKED = "within", "no clause", "unmarked"

_CHINESE_ROLES = (
    "主语 主語",
    "谓语 謂語",
    "宾语 賓語",
    "定语 定語",
    "状语 狀語",
    "补语 補語",
    "无 無 其他",
)
# Every name that a corpus may use for a role.
ROLE_NAMES = {
    name: role
    for role, chinese in zip(ROLES, _CHINESE_ROLES, strict=True)
    for name in (role, role.title(), role.upper(), *chinese.split())
}


class Multiword(NamedTuple):
    """A token that stands for words[start:end], which need not spell it: al is a + el."""

    start: int
    end: int
    form: str


@dataclass(slots=True)
class Sentence:
    """Parallel lists, an item a word. An answer that the corpus does not give is None.

    spaces: the whitespace after each word, "" where the next word touches it.
    heads: counted from 1; 0 is the root.
    names: B-TYPE for the first word of a name, I-TYPE for its others, and O elsewhere.
    phrases: a list for each of LEVELS.
    negative: the places of the words whose FEATS say that they deny something.
    is_cut: false if the words are only the characters of a file of names, or whole phrases.
    scheme: the one that its file says it is in, school or ud.
    line: where the first word is in its file, for messages.
    """

    words: list[str]
    spaces: list[str]
    pos: list[str] | None = None
    xpos: list[str] | None = None
    heads: list[int] | None = None
    relations: list[str] | None = None
    roles: list[str] | None = None
    names: list[str] | None = None
    multiwords: tuple[Multiword, ...] = ()
    line: int = 0
    is_cut: bool = True
    scheme: str | None = None
    phrases: Sequence[list[str]] | None = None
    negative: tuple[int, ...] = ()

    def tokens(self) -> tuple[list[str], list[str]]:
        """The forms as the text spells them, and the whitespace after each."""
        forms, spaces = self.words.copy(), self.spaces.copy()
        for start, end, form in reversed(self.multiwords):
            forms[start:end], spaces[start:end] = [form], [spaces[end - 1]]
        return forms, spaces

    def text(self) -> str:
        forms, spaces = self.tokens()
        spaces[-1] = ""
        return "".join(form + space for form, space in zip(forms, spaces, strict=True))
