"""Text that is safe to print: no control character in it can act on a terminal."""

import json
import re

# These would move the cursor, recolour the terminal or turn the rest of the row around.
CONTROLS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_CONTROL = re.compile(f"[{CONTROLS}\t\n]")
_CONTROL_IN_LINES = re.compile(f"[{CONTROLS}]")


def printable(text: str) -> str:
    """The text with control characters spelt out, so that they cannot act on a terminal."""
    return _CONTROL.sub(_spelt_out, text)


def printable_lines(text: str) -> str:
    """As `printable`, but tabs and line ends stay."""
    return _CONTROL_IN_LINES.sub(_spelt_out, text)


def printable_json(value: object) -> str:
    """One line of JSON. The standard lets some control characters stand bare, but this does not."""
    line = json.dumps(value, ensure_ascii=False)
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", line)


def _spelt_out(control: re.Match[str]) -> str:
    return ascii(control[0])[1:-1]
