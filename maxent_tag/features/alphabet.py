"""A text as the cutter reads it: a symbol for each character, and a hash for each short string."""

import sys
from collections.abc import Mapping
from typing import Self

import numpy as np

from maxent_tag.archive import Dump, Section, nested
from maxent_tag.arrays import Ints, Keys, lazy
from maxent_tag.corpus.text import CharacterTable, Text, code_points, from_code_points
from maxent_tag.features.folding import HAN, KINDS, NUMERAL, Folding

LONGEST = 4
# A gap's features read so many characters on each side of it.
REACH = 4
# Whitespace, and what lies beyond a line. A strange character reads as STRANGE + its kind.
EDGE, STRANGE = ord("\n"), sys.maxunicode + 1

_BREAK = "\n" * (REACH - 1)
_BEFORE, _AFTER = "\n" * REACH, "\n" * (REACH + LONGEST - 2)
# These are their own compatibility forms, and have no case.
_PLAIN_HAN = 0x4E00, 0xA000
# Saved models depend on these: never change them.
_FACTORS = 0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_COLUMN = np.array(_FACTORS, np.uint64)[:, None]


def string_hashes(symbols: Keys) -> Keys:
    """(4, symbols − 3) for the strings of 1 to 4 from each place on: Σ symbolₖ · factorₖ."""
    shape = LONGEST, len(symbols) - LONGEST + 1
    hashes = np.multiply(np.ndarray(shape, np.uint64, symbols, 0, (8, 8)), _COLUMN, order="C")
    one, two, three, four = hashes
    two += one
    three += two
    four += three
    return hashes


def padded_places(text: Text) -> Ints:
    """Where each character of a text is among its `Alphabet.symbols`, counted from REACH."""
    steps = np.ones(len(text.codes), np.intp)
    steps[:1] = 0
    steps[1:][text.codes[:-1] == EDGE] = len(_BREAK)
    return steps.cumsum(out=steps)


class Alphabet:
    """Folded characters. Outside Chinese, only the `familiar` ones are told from their kind."""

    def __init__(self, pairs: Mapping[str, str], familiar: str) -> None:
        self.folding, self.familiar = Folding(pairs), familiar

    def __reduce__(self) -> tuple[type, tuple[dict[str, str], str]]:
        return Alphabet, (self.folding.pairs, self.familiar)

    @lazy
    def _table(self) -> CharacterTable:
        table = CharacterTable(self._symbol, np.uint64)
        table.entries[slice(*_PLAIN_HAN)] = np.arange(*_PLAIN_HAN)
        old, new = self.folding.sides()
        low, high = _PLAIN_HAN
        is_plain = (np.minimum(old, new) >= low) & (np.maximum(old, new) < high)
        table.entries[old] = new * is_plain
        return table

    def _symbol(self, character: str) -> int:
        if character.isspace() or character == "\ufeff":
            return EDGE
        folded, kind = self.folding.of_character(character)
        is_known = kind in (HAN, NUMERAL) or folded in self.familiar
        return max(ord(folded), 1) if is_known else STRANGE + kind

    def symbols(self, string: str) -> Keys:
        """With edges around each line, so many that no gap within one line sees another."""
        return self._table.of_codes(code_points(_BEFORE + string.replace("\n", _BREAK) + _AFTER))

    def kind(self, symbol: int) -> int:
        return symbol - STRANGE if symbol >= STRANGE else self.folding.of_character(chr(symbol))[1]

    @staticmethod
    def spelt(symbols: Ints) -> str:
        return "".join(
            f"<{KINDS[one - STRANGE]}>" if one >= STRANGE else "␣" if one == EDGE else chr(one)
            for one in symbols.tolist()
        )

    def dump(self) -> Dump:
        fields, arrays = nested({"folding": self.folding.dump()})
        return Dump(fields, arrays | {"familiar": code_points(self.familiar)})

    @classmethod
    def restore(cls, section: Section) -> Self:
        familiar = section.array("familiar", np.uint32, None)
        section.require((familiar <= sys.maxunicode).all(), "familiar")
        return cls(Folding.restore(section.part("folding")).pairs, from_code_points(familiar))
