"""The copy of a text that features see: one width, one case, one digit, one script."""

import sys
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np

from maxent_tag.archive import Dump, Section
from maxent_tag.arrays import Ints
from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted, read_lines
from maxent_tag.corpus.text import CharacterTable, Text, code_points, from_code_points
from maxent_tag.errors import DataError

KINDS = ("other", "han", "numeral", "digit", "upper", "lower", "punctuation", "symbol")
OTHER, HAN, NUMERAL, DIGIT, UPPER, LOWER, PUNCTUATION, SYMBOL = range(len(KINDS))

_NUMERALS = frozenset("〇○零一二两兩三四五六七八九十廿卅百千万萬亿億")
_CATEGORY_KINDS = {"Nd": DIGIT, "Lu": UPPER, "Lt": UPPER, "Ll": LOWER}
_CLASS_KINDS = {"P": PUNCTUATION, "S": SYMBOL}
_KIND_SHIFT = 24
_FILLED = 1 << 23
_KEPT_CHARACTERS = 200_000


class Folded(NamedTuple):
    """A text as long as its original, and the kind that each character had there."""

    text: Text
    kinds: Ints


def _kind(character: str) -> int:
    if character in _NUMERALS:
        return NUMERAL
    # By range, since the ideographic planes grow faster than Python's tables.
    if "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0003ffff":
        return HAN
    category = unicodedata.category(character)
    return _CATEGORY_KINDS.get(category, _CLASS_KINDS.get(category[0], OTHER))


def _if_single(new: str, old: str) -> str:
    return new if len(new) == 1 else old


class Folding:
    """Maps each character to one character: by `pairs`, then to lower case, and digits to 0."""

    def __init__(self, pairs: Mapping[str, str]) -> None:
        self.pairs = dict(pairs)
        self._table = CharacterTable(self._entry)
        # Several stages ask for the same text, and share its hashes too.
        self._done: WeakKeyDictionary[Text, Folded] = WeakKeyDictionary()

    def __reduce__(self) -> tuple[type, tuple[dict[str, str]]]:
        return Folding, (self.pairs,)

    def __call__(self, text: Text) -> Folded:
        if (found := self._done.get(text)) is None:
            entries = self._table(text)
            folded = Text(from_code_points(entries & (_FILLED - 1)))
            found = Folded(folded, (entries >> _KIND_SHIFT).astype(np.uint8))
            if len(entries) < _KEPT_CHARACTERS:
                self._done[text] = found
        return found

    def of_character(self, character: str) -> tuple[str, int]:
        """What it is read as, and its kind."""
        character = _if_single(unicodedata.normalize("NFKC", character), character)
        character = self.pairs.get(character, character)
        kind = _kind(character)
        return "0" if kind == DIGIT else _if_single(character.lower(), character), kind

    def _entry(self, character: str) -> int:
        folded, kind = self.of_character(character)
        return kind << _KIND_SHIFT | _FILLED | ord(folded)

    def sides(self) -> tuple[Ints, Ints]:
        """The code points of the pairs."""
        return code_points("".join(self.pairs)), code_points("".join(self.pairs.values()))

    def dump(self) -> Dump:
        return Dump({}, {"pairs": np.stack(self.sides())})

    @classmethod
    def restore(cls, section: Section) -> Self:
        pairs = section.array("pairs", np.uint32, 2, None)
        section.require((pairs <= sys.maxunicode).all(), "pairs")
        return cls(dict(zip(*map(from_code_points, pairs), strict=True)))


def read_character_pairs(path: FilePath, encoding: str = "utf-8") -> dict[str, str]:
    """Lines of a character and the one to read it as. If several follow, the first counts."""
    pairs: dict[str, str] = {}
    for number, line in enumerate(read_lines(path, encoding), 1):
        fields = line.split()
        if len(fields) == 1 or any(len(field) > 1 for field in fields):
            cure = "Write a character, a tab, and the character to read it as, such as 學 学."
            raise line_error(path, number, f"{quoted(line)} is not a pair of characters. {cure}")
        if fields:
            pairs.setdefault(fields[0], fields[1])
    if not pairs:
        raise DataError(f"{display_name(path)}: there are no pairs to fold. Put one on each line.")
    return pairs
