import numpy as np
import pytest

from maxent_tag.corpus.batch import Labels
from maxent_tag.corpus.sentence import ROLE_NAMES, ROLES
from maxent_tag.corpus.text import hash_strings
from maxent_tag.grammar.lists import TRIPLE_FILES, WordLists, chinese_name, read_lists
from maxent_tag.grammar.tagset import REFINEMENTS, TAGS, plain_pos, refined_pos


def test_only_some_pairs_are_refined():
    pos = Labels.from_strings(["PART", "PART", "NOUN", "VERB"])
    refined = refined_pos(pos, Labels.from_strings(["SFN", "DEC", "NNB", "VC"]))
    assert refined.strings() == ["PART:SFN", "PART", "NOUN:NNB", "VERB"]
    assert plain_pos(refined).strings() == pos.strings()


def test_a_foreign_tag_keeps_its_colon():
    assert plain_pos(Labels.from_strings([":", "V:fin"])).strings() == [":", "V:fin"]


@pytest.mark.parametrize(
    ("label", "name"),
    [("NOUN", "名词"), ("aux:pass", "被动标记"), ("acl:relcl", "定语从句"), ("nz", "nz")],
)
def test_chinese_name(label, name):
    assert chinese_name(label) == name


def test_every_tag_has_a_name_of_its_own():
    plain = set(TAGS) - set(REFINEMENTS)
    assert len({chinese_name(tag) for tag in plain} - plain) == len(plain)


def test_chinese_role_names_can_be_read_back():
    assert tuple(ROLE_NAMES[chinese_name(role)] for role in ROLES) == ROLES


def test_lists_agree_with_sets_when_slots_are_shared():
    words = [chr(0x4E00 + n // 100) + chr(0x4E00 + n % 100) for n in range(20_000)]
    lists = WordLists({"a": words[:6000], "b": words[4000:9000]})
    entries = lists.entries(hash_strings(words))
    assert np.flatnonzero(lists.members("b")[entries]).tolist() == list(range(4000, 9000))
    assert np.flatnonzero(lists.members("a b")[entries]).tolist() == list(range(9000))


def test_school_lists_have_distinct_names_and_simplified_words():
    files = list(map(read_lists, TRIPLE_FILES))
    names = [name for lists in files for name in lists]
    assert len(names) == len(set(names))
    used = set("".join(word for lists in files for words in lists.values() for word in words))
    assert used.isdisjoint(pair[0] for pair in read_lists("traditional")["pairs"])
