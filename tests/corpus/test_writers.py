import re
import sys
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from udtools import Validator

from maxent_tag.corpus import conllu_writer, interleaving, slash
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.corpus.text import Text

SPACES = "".join(filter(str.isspace, map(chr, range(sys.maxunicode)))).replace("\n", "")
LETTERS = st.sampled_from("/_#%s[]{}|=\\猫狗1") | st.characters(
    exclude_categories=["Cs"], exclude_characters=SPACES + "\n\ufeff"
)
LINES = st.lists(st.text(LETTERS | st.sampled_from(SPACES), max_size=20), min_size=1, max_size=5)
LINES_WITH_WORDS = LINES.filter(lambda lines: "".join(lines).strip())
LITERALS = ["甲方 / 乙方都要签字//日期写在 _ 处，编号写在 # 后。", "", "# _", "\u3000 a\t"]


def analysed(lines, word=r"[/_#]|[^\s/_#]{1,2}"):
    """The lines in sentences of up to three short words, with arbitrary answers."""
    text = "".join(line + "\n" for line in lines)
    line_end = np.cumsum([len(line) + 1 for line in lines]) - 1
    line_start = line_end - [len(line) for line in lines]
    spans, line, lengths = [], [], []
    for number, edges in enumerate(zip(line_start, line_end, strict=True)):
        found = [match.span() for match in re.compile(word).finditer(text, *edges)]
        spans += found
        for first in range(0, len(found), 3):
            line.append(number)
            lengths.append(len(found[first : first + 3]))
    start, end = np.array(spans, int).reshape(-1, 2).T
    line, lengths = np.array(line, int), np.array(lengths, int)
    batch = Batch(Text(text), line_start, line_end, line, lengths, start, end)
    index = np.arange(len(batch))
    return replace(
        batch,
        pos=Labels(("NOUN", "VERB", "SYM"), index % 3),
        head=np.where(batch.position == 0, ROOT, index - 1),
        relation=Labels(("root", "dep"), np.minimum(batch.position, 1)),
        role=Labels(ROLES, index % len(ROLES)),
    )


def conllu(batch, **options):
    return "".join(conllu_writer.write(batch, **options))


def flat(sentences, field):
    return [item for sentence in sentences for item in getattr(sentence, field)]


@given(lines=LINES_WITH_WORDS, with_roles=st.booleans())
@example(lines=LITERALS, with_roles=False)
@example(lines=LITERALS, with_roles=True)
@pytest.mark.parametrize("write", [slash.write, conllu])
def test_tagged_output_reads_back(read, write, lines, with_roles):
    batch = analysed(lines) if with_roles else replace(analysed(lines), role=None)
    sentences = read(write(batch))
    assert flat(sentences, "words") == batch.words()
    assert flat(sentences, "pos") == batch.pos.strings()
    if with_roles:
        assert flat(sentences, "roles") == batch.role.strings()
    if write is conllu:
        assert flat(sentences, "heads") == batch.local_heads().tolist()


@given(lines=LINES_WITH_WORDS)
@example(lines=LITERALS)
def test_words_read_back(read, lines):
    batch = analysed(lines)
    assert flat(read(slash.write_words(batch), "words"), "words") == batch.words()


@given(LINES)
@example(["", " "])
def test_one_line_out_for_each_line_in(lines):
    batch = analysed(lines)
    printed = slash.write_words(batch).split("\n")
    assert [line.replace(" ", "") for line in printed] == ["".join(x.split()) for x in [*lines, ""]]
    assert list(map(bool, slash.write(batch).split("\n"))) == list(map(bool, printed))


@given(LINES)
@example(LITERALS)
def test_conllu_rebuilds_every_line_with_words(lines):
    rebuilt = ""
    for row in conllu(analysed(lines)).split("\n"):
        if row[:1].isdigit():
            _, form, *_, misc = row.split("\t")
            marks = dict(item.split("=") for item in misc.split("|"))
            after = marks.get("SpacesAfter", "" if "SpaceAfter" in marks else " ")
            before, after = (
                spaces.replace(r"\s", " ").encode().decode("unicode_escape")
                for spaces in (marks.get("SpacesBefore", ""), after)
            )
            rebuilt += before + form + after
    assert rebuilt == "".join(line + "\n" for line in lines if line.strip())


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    path = tmp_path_factory.mktemp("validated") / "out.conllu"
    validator = Validator(lang="ud", level=2, output=None)

    def faults(text):
        path.write_bytes(text.encode())
        return [str(incident) for incident in validator.validate_files([str(path)]).error_tracker]

    return faults


@given(lines=LINES_WITH_WORDS)
@example(lines=LITERALS)
def test_conllu_passes_the_validator(faults, lines):
    batch = analysed([unicodedata.normalize("NFC", line) for line in lines])
    assert faults(conllu(batch)) == []


def test_a_word_with_spaces_inside(faults):
    batch = analysed(["New  York\tCity,x"], word="[^,]+|,")
    assert slash.write_words(batch) == "New__York_City , x\n"
    written = conllu(batch, first_line=4)
    assert written.startswith("# sent_id = 4-1\n# text = New York City,x\n1\tNew York City\t")
    assert faults(written) == []
    assert faults(written.replace("SpaceAfter=No", "Gloss=x")) != []


def test_pieces_may_end_inside_a_sentence(monkeypatch):
    batch = analysed(LITERALS)
    whole = conllu(batch)
    monkeypatch.setattr(interleaving, "_WORDS_AT_ONCE", 2)
    assert conllu(batch) == whole
