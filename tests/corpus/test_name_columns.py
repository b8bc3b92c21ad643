"""Files of a character and its label a line."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import DataError
from maxent_tag.corpus import conllu_reader, conllu_writer, name_columns
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.names import names_in, word_labels
from maxent_tag.corpus.reading import read_corpus

CLEAN = '李 B-PER\n明 I-PER\n去 O\n, O\n京 B-LOC\n" O\n\n好 O\nA B-ORG\n  I-ORG\nB I-ORG\n'
FOUND = [('李明去,京"', [("李明", "PER"), ("京", "LOC")]), ("好A B", [("A B", "ORG")])]
CSV = CLEAN.replace(", O", '"," O').replace('\n" O', '\n"""" O').replace("  I", '" " I')
CSV = "\n".join(",".join(row.rsplit(" ", 1)) or "," for row in CSV.split("\n"))
SAVED = {
    "clean": CLEAN,
    "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n").rstrip(),
    "tabs": CLEAN.replace(" B-", "\tB-").replace(" I-", "\tI-").replace(" O", "\tO"),
    "underscores": CLEAN.replace("-", "_"),
    "lower case": CLEAN.replace("B-", "b-").replace("I-", "i-").replace("PER", "per"),
    "mixed case": CLEAN.replace("I-PER", "I-Per").replace(" O\n", " o\n"),
    "BMES": CLEAN.replace("I-PER", "E-PER").replace("B-LOC", "S-LOC").replace("  I-", "  M-"),
    "IOB1": CLEAN.replace("B-", "I-"),
    "suffixed": CLEAN.replace("B-PER", "PER-B").replace("I-PER", "PER-I"),
    "space trimmed": CLEAN.replace("  I-", "I-"),
    "wide space": CLEAN.replace("  I-", "\u3000 I-"),
    "headings": "Batch one\n\nchar label\n" + CLEAN,
    "documents": "-DOCSTART- O\n" + CLEAN.replace("\n\n", "\n \n\n-DOCSTART- O\n"),
    "more columns": CLEAN.replace("李", "李 nr").replace("去", "去 v"),
    "numbered": "\n".join(r[0] + "0" + r[1:] if r[:1].strip() else r for r in CLEAN.split("\n")),
    "row numbers": "\n".join(r and f"{n}\t{r}" for n, r in enumerate(CLEAN.split("\n"))),
    "pandas": ",id,char,tag\n" + "\n".join(f"{n},7,{r}" for n, r in enumerate(CSV.split("\n"))),
    "spreadsheet": "字,标签\n" + CSV,
}


def found(sentences):
    def names(sentence):
        batch = Batch.from_sentences([sentence])
        first, last, kind = names_in(batch)
        texts = batch.text.slices(batch.start[first], batch.end[last])
        return list(zip(texts, kind.strings(), strict=True))

    return [(sentence.text(), names(sentence)) for sentence in sentences]


@pytest.fixture
def read(tmp_path):
    def read(text, format="names"):
        (tmp_path / "in.txt").write_bytes(text.encode())
        return read_corpus(tmp_path / "in.txt", format)

    return read


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_a_file_as_it_is_saved(read, text):
    assert found(read(text)) == FOUND
    with pytest.raises(DataError, match="--format names"):
        read(text, None)


def test_digits_are_characters_too(read):
    assert found(read("1 B-ID\n2 I-ID\n3 O\n")) == [("123", [("12", "ID")])]


def test_whole_latin_words_get_their_spaces(read):
    text = "He O\nleft O\nNew B-LOC\nYork I-LOC\n. O\n"
    assert found(read(text)) == [("He left New York.", [("New York", "LOC")])]


@pytest.mark.parametrize(("text", "line"), [(CLEAN + "京\n", 12), ("京 LOC\n" + CLEAN, 1)])
def test_a_bad_row_is_named(read, text, line):
    with pytest.raises(DataError, match=f"in.txt:{line}: .* is not a character and its label"):
        read(text)


def test_a_corpus_with_words_is_read_as_that(read):
    (sentence,) = read("我们/PRON 学习/VERB\n")
    assert (sentence.is_cut, sentence.pos) == (True, ["PRON", "VERB"])


SPANS = st.tuples(
    st.text('北京OB0#,;"-_', min_size=1, max_size=3), st.sampled_from(["", "A", "疾病"])
)


@given(st.lists(st.lists(SPANS, min_size=1, max_size=5), min_size=1, max_size=3), st.booleans())
def test_names_survive_characters_spans_and_conllu(sentences, with_ends):
    rows = []
    for spans in sentences:
        for text, kind in spans:
            places = "B" + "I" * (len(text) - 1)
            if with_ends:
                places = "S" if len(text) == 1 else "B" + "M" * (len(text) - 2) + "E"
            rows += [f"{c} {p}-{kind}" if kind else f"{c} O" for c, p in zip(text, places)]  # noqa: B905
        rows.append("")
    read = name_columns.parse(((n, row) for n, row in enumerate(rows, 1) if row), "in.txt")
    wanted = [("".join(t for t, _ in spans), [s for s in spans if s[1]]) for spans in sentences]
    assert found(read) == wanted
    batch = Batch.from_sentences(read)
    assert word_labels(len(batch), names_in(batch)).strings() == batch.name.strings()
    if np.any(~batch.name.among("O")):
        lines = "".join(conllu_writer.write(batch)).split("\n")
        assert found(conllu_reader.parse(lines, "out.conllu")) == wanted
