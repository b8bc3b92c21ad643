"""The variables of a problem file. Numbers stay exact fractions until the last moment."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from maxent_tag.arrays import lazy
from maxent_tag.corpus.files import quoted
from maxent_tag.errors import DataError

Value: TypeAlias = str | int | float | bool

_DECIMAL = r"(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?: */ *({_DECIMAL})| *(%))?", re.ASCII)
_LARGEST = 10**100


def plain(text: str) -> str:
    """The text without the differences that a keyboard makes, such as full-width （）＝，."""
    text = unicodedata.normalize("NFKC", text.replace("²", "^2").replace("−", "-"))
    return " ".join(text.split())


def number(text: str) -> Fraction | None:
    """The value of 0.25, 2.5e-1, 1/4 or 25%, or None if the text is no number."""
    match = _NUMBER.fullmatch(text) if len(text) < 400 else None
    if not match or not (divisor := Fraction(100 if match[3] else match[2] or 1)):
        return None
    value = Fraction(match[1]) / divisor
    return value if not value or Fraction(1, _LARGEST) <= abs(value) <= _LARGEST else None


def required_number(text: str) -> Fraction:
    if (value := number(text)) is None:
        cure = "Write one such as 0.25 or 1/4, of a size from 1e-100 to 1e100."
        raise DataError(f"{quoted(text)} is not a usable number. {cure}")
    return value


def spelling(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


@dataclass(frozen=True, eq=False)
class Discrete:
    name: str
    values: list[Value]

    @lazy
    def places(self) -> dict[str, int]:
        return {plain(spelling(value)): place for place, value in enumerate(self.values)}

    @lazy
    def _numbers(self) -> list[Fraction | None]:
        return [number(text) for text in self.places]

    def numbers(self) -> list[Fraction]:
        numbers = [value for value in self._numbers if value is not None]
        if len(numbers) < len(self.values):
            cure = "It can only be tested with = or !=."
            raise DataError(f"not every value of {quoted(self.name)} is a number. {cure}")
        return numbers

    def place(self, text: str) -> int:
        """Which value the text names. 2.0 names 2."""
        if text in self.places:
            return self.places[text]
        if (value := number(text)) is not None and value in self._numbers:
            return self._numbers.index(value)
        choices = ", ".join(map(repr, self.values[:12])) + (", …" if len(self.values) > 12 else "")
        raise DataError(f"{quoted(self.name)} has no value {quoted(text)}. Use one of {choices}.")


@dataclass(frozen=True, eq=False)
class Continuous:
    """An end is a float only if it is infinite."""

    name: str
    low: Fraction | float
    high: Fraction | float


Variable: TypeAlias = Discrete | Continuous


def declare(name: str, declaration: Any) -> Variable:
    """The variable that a TOML value declares."""
    if name == "p":
        raise DataError("'p' names the probabilities in the answer. Give it another name.")
    if isinstance(declaration, dict) and declaration.keys() == {"from", "to"}:
        low, high = _end(declaration["from"]), _end(declaration["to"])
        if not low < high:
            raise DataError("the range is empty. Make `from` less than `to`.")
        return Continuous(name, low, high)
    if not (isinstance(declaration, list) and declaration and all(map(_is_value, declaration))):
        raise DataError(
            'list its values, as in ["a", "b"] or [1, 2, 3], or give its range, '
            "as in {from = 0, to = inf}."
        )
    variable = Discrete(name, declaration)
    if len(variable.places) < len(declaration):
        raise DataError("a value is listed twice. List each once.")
    return variable


def _is_value(value: Any) -> bool:
    return isinstance(value, str | int) or (isinstance(value, float) and abs(value) < float("inf"))


def _end(end: Any) -> Fraction | float:
    text = plain(str(end)).replace("∞", "inf")
    return float(text) if text in ("inf", "+inf", "-inf") else required_number(text)
