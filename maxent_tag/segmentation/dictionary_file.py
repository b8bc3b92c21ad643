"""The user's dictionary, from the word lists that --dict names."""

from collections.abc import Collection, Iterable

from maxent_tag.corpus.files import FilePath
from maxent_tag.segmentation.dictionary import Dictionary
from maxent_tag.segmentation.tag_names import printed_tags
from maxent_tag.segmentation.word_lists import read_entries


def read_dictionary(
    paths: Iterable[FilePath], labels: Collection[str], encoding: str = "utf-8"
) -> Dictionary:
    """The entries of all the files, for a model with these tags. A word's last entry counts."""
    known = printed_tags(labels)
    entries: dict[str, str] = {}
    unwanted: set[str] = set()
    for path in paths:
        for word, frequency, tag in read_entries(path, known, encoding):
            entries.pop(word, None)  # So that the order is that of the last entries.
            if frequency == 0:
                unwanted.add(word)
            else:
                entries[word] = tag
    return Dictionary(entries, unwanted - entries.keys(), known)
