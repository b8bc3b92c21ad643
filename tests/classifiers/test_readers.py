"""Column and event files."""

import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag import DataError
from maxent_tag.classifiers import column_files as columns
from maxent_tag.classifiers.column_files import read_tokens
from maxent_tag.classifiers.event_files import read_events
from maxent_tag.corpus import files

field = st.text("a#/:=_é键😀\u3000\xa0\x0c", min_size=1, max_size=3)
word = field.filter(str.strip)
sentences = st.integers(2, 4).flatmap(
    lambda width: st.lists(
        st.lists(st.tuples(*[field] * (width - 1), word), min_size=1, max_size=4),
        min_size=1,
        max_size=4,
    )
)
habits = st.fixed_dictionaries(
    {
        "start": st.sampled_from(["", "\ufeff", "\n"]),
        "gap": st.sampled_from([" ", "\t", "  ", " \t"]),
        "end": st.sampled_from(["\n", "\r\n", "\r", " \n", "\t\r\n"]),
        "blanks": st.integers(1, 3),
        "closed": st.booleans(),
    }
)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Save groups of rows as someone with these habits would."""
    path = tmp_path_factory.mktemp("files") / "in.txt"

    def saved(groups, start, gap, end, blanks, closed):
        text = (end * (1 + blanks)).join(end.join(map(gap.join, rows)) for rows in groups)
        path.write_bytes((start + text + end * closed).encode())
        return path

    return saved


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(files, "_READ_BYTES", 5)
    monkeypatch.setattr(files, "GROUP_CHARACTERS", 5)


def as_sentences(tokens):
    rows = zip(*tokens.columns, strict=True)
    return [[next(rows) for _ in range(length)] for length in tokens.lengths]


def as_events(events):
    pairs = zip(events.entries.columns, events.entries.values, strict=True)
    features = ((events.names[column], value) for column, value in pairs)
    sized = zip(events.labels, events.entries.sizes, strict=True)
    return [(label, [next(features) for _ in range(size)]) for label, size in sized]


@given(sentences, habits)
def test_columns_survive_any_way_of_saving(saved, sentences, habits):
    assert as_sentences(read_tokens(saved(sentences, **habits))) == sentences


@given(st.lists(st.tuples(word, st.lists(field, max_size=4)), min_size=1, max_size=5), habits)
def test_plain_events_survive_any_way_of_saving(saved, events, habits):
    path = saved([[[label, *names]] for label, names in events], **habits)
    expected = [(label, [(name, 1) for name in names]) for label, names in events]
    assert as_events(read_events(path)) == expected


valued = st.lists(st.tuples(field, st.floats(-1e30, 1e30)), max_size=4)


@given(st.lists(st.tuples(word, valued), min_size=1, max_size=5), st.sampled_from(":="), habits)
def test_valued_events_survive_any_way_of_saving(saved, events, sign, habits):
    rows = [[label, *(f"{name}{sign}{x!r}" for name, x in pairs)] for label, pairs in events]
    assert as_events(read_events(saved([rows], **habits), sign)) == events


@pytest.mark.parametrize(
    "top",
    ["", "word pos label\n", "My set\n\nToken\tPOS\tChunk\n", "字 词性 标签\n", "My own data\n"],
)
def test_a_header_or_a_title_is_no_token(write, top):
    tokens = read_tokens(write("in.txt", top + "word NN B-NP\ntag VB B-VP\nit PRP B-NP\n\n" * 2))
    assert tokens.columns[0] == ["word", "tag", "it"] * 2
    assert tokens.lines[0] == top.count("\n") + 1


def test_a_hash_is_a_token(write):
    path = write("in.txt", "# SYM O\n键 NN B-NP\n坏 VV B-VP\n\n按 VV B-VP\n# SYM O\n\n")
    tokens = read_tokens(path)
    assert tokens.columns[0] == ["#", "键", "坏", "按", "#"]
    assert tokens.lengths.tolist() == [3, 2]
    assert tokens.lines.tolist() == [1, 2, 3, 5, 6]


def test_document_marks_end_sentences_whatever_follows_them(write):
    tokens = read_tokens(write("in.txt", "-DOCSTART- -X- -X- O\na O\n-DOCSTART-\nb O\nc O\n"))
    assert as_sentences(tokens) == [[("a", "O")], [("b", "O"), ("c", "O")]]
    assert tokens.marks == [1, 3]


@pytest.mark.parametrize("line", ["  S", "\t", "\u3000"])
def test_a_blank_token_ends_the_sentence(write, line):
    assert read_tokens(write("in.txt", f"a B\n{line}\nb E\n")).lengths.tolist() == [1, 1]


def test_indented_tokens_are_kept(write):
    assert as_sentences(read_tokens(write("in.txt", "a B\n  b E\n"))) == [[("a", "B"), ("b", "E")]]


def test_latin_1_and_gzip(write):
    Path("in.gz").write_bytes(gzip.compress("Perú B-LOC\n".encode("latin-1")))
    assert read_tokens("in.gz", "latin-1").columns[0] == ["Perú"]
    assert read_events("in.gz", None, "latin-1").labels == ["Perú"]


def test_sentences_and_line_numbers_cross_the_pieces_of_a_file(write, small_pieces):
    tokens = read_tokens(write("in.txt", "\n\none B\ntwo I\nthree I\n\nfour B\nfive I"))
    assert tokens.lengths.tolist() == [3, 2]
    assert tokens.lines.tolist() == [3, 4, 5, 7, 8]
    with pytest.raises(DataError, match=r"in.txt:5: 'New York B' has 3 columns, but the first"):
        read_tokens(write("in.txt", "one B\n\ntwo B\n\nNew York B\n"))


def test_names_and_line_numbers_cross_the_pieces_of_a_file(write, small_pieces):
    events = read_events(write("in.txt", "yes a:1 b:2\n\n\n\n\n\nno b:3 c:4\nno\n"), ":")
    assert events.names == ["a", "b", "c"]
    assert events.lines.tolist() == [1, 7, 8]
    assert as_events(events)[1] == ("no", [("b", 3), ("c", 4)])


def test_an_endless_sentence_is_refused(write, monkeypatch):
    monkeypatch.setattr(columns, "SENTENCE_LIMIT", 3)
    with pytest.raises(DataError, match=r"in.txt:3: the sentence has over 3 tokens. Put a blank"):
        read_tokens(write("in.txt", "a O\n\n" + "b O\n" * 4))


@pytest.mark.parametrize("text", ["", "\n \n"])
@pytest.mark.parametrize(("read", "items"), [(read_tokens, "tokens"), (read_events, "events")])
def test_an_empty_file_is_refused(write, text, read, items):
    with pytest.raises(DataError, match=f"in.txt: there are no {items}. Write"):
        read(write("in.txt", text))


@pytest.mark.parametrize(
    ("separator", "feature", "expected"),
    [
        (None, "year=1998", ("year=1998", 1)),
        ("=", "year=1998", ("year", 1998)),
        ("=", "word=the", ("word=the", 1)),
        ("=", "word=the=.5", ("word=the", 0.5)),
        ("=", "word==", ("word==", 1)),
        ("=", "code=1_000", ("code=1_000", 1)),
        ("=", "digit=３", ("digit=３", 1)),
        (":", "time=12:30:-1E-2", ("time=12:30", -0.01)),
    ],
)
def test_dialects(write, separator, feature, expected):
    events = read_events(write("in.txt", f"yes {feature}\n"), separator)
    assert as_events(events) == [("yes", [expected])]


@pytest.mark.parametrize(
    ("separator", "feature", "cause"),
    [
        (":", "sun:nan", "is not a finite number"),
        ("=", "sun=-Infinity", "is not a finite number"),
        (":", "sun:1e999", "is not a finite number"),
        (":", "sun:1e31", r"is beyond ±1e\+30"),
        (":", "sun", "is not a name and a number"),
        (":", "sun:1,5", "is not a name and a number"),
        (":", ":1", "is not a name and a number"),
    ],
)
def test_a_bad_value_is_refused_with_its_line(write, separator, feature, cause):
    text = f"hot sun{separator}900\n\nhot wind{separator}1 {feature}\n"
    with pytest.raises(DataError, match=f"in.txt:3: '{feature}' {cause}"):
        read_events(write("in.txt", text), separator)
