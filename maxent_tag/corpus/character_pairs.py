"""The file of --fold: characters, each with the one that features read it as."""

from maxent_tag.corpus.files import FilePath, display_name, line_error, quoted, read_lines
from maxent_tag.errors import DataError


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
