import json
import math
from pathlib import Path

import pytest
from scipy.spatial.distance import jensenshannon
from sklearn.metrics import mutual_info_score

from maxent_tag.corpus.reading import read_corpus
from maxent_tag.features import defaults

CORPORA = Path(__file__).parents[2] / "corpora"
TREEBANK, ROLES = CORPORA / "sample-train.conllu", CORPORA / "sample-roles.txt"


@pytest.fixture
def stats(cli):
    def run(*arguments, input=None):
        result = cli("stats", *arguments, "--json", input=input)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return run


def column(corpus, field):
    return [value for sentence in read_corpus(corpus) for value in getattr(sentence, field)]


def test_a_corpus_small_enough_to_count(stats):
    assert stats("-", input="a/N a/V\nb/N b/N\n") == pytest.approx(
        {
            "entropy_x": 1,
            "entropy_y": 2 - 0.75 * math.log2(3),
            "joint_entropy": 1.5,
            "conditional_entropy": 0.5,
            "mutual_information": 1.5 - 0.75 * math.log2(3),
        }
    )


def test_any_two_variables_in_any_base(stats):
    expected = mutual_info_score(column(TREEBANK, "relations"), column(TREEBANK, "pos"))
    found = stats(TREEBANK, "--x", "relation", "--y", "pos", "--base", "e")
    assert found["mutual_information"] == pytest.approx(expected)
    assert stats(TREEBANK, "--x", "role", "--y", "role")["conditional_entropy"] == 0


def test_one_word_has_a_table_of_pos_by_role(stats, cli):
    found = stats(ROLES, "--word", "学习")
    assert found["table"][0] == {"pos": "VERB", "role": "predicate", "count": 2}
    assert found["entropy_y"] == pytest.approx(math.log2(5) - 0.4)
    rows = [row.split() for row in cli("stats", TREEBANK, "--word", "学习").stdout.splitlines()]
    assert rows[2] == ["pos", "\\", "role", "object", "predicate", "attribute", "total"]
    assert ["NOUN", "1", "0", "1", "2"] in rows


def test_one_word_in_a_corpus_without_roles(stats):
    found = stats("-", "--word", "a", input="a/N a/V b/N\n")
    assert (found["entropy_y"], len(found["table"])) == (1, 2)


def test_divergence_is_from_the_first_corpus(stats, cli, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("a/N a/N a/N a/V\n")
    assert stats("-", "--against", other, input="b/V\n")["divergence"] == pytest.approx(2)
    assert stats(other, "--against", "-", input="b/V\n")["divergence"] == "inf"
    assert "lacks 1 of the 2" in cli("stats", other, "--against", "-", input="b/V\n").stdout


def test_words_are_ranked_by_the_doubt_that_they_add(cli):
    certain = " ".join(f"w{number}/N" for number in range(100))
    text = cli("stats", "-", input=f"{certain} a/N a/V {'b/N b/N b/N b/V ' * 2}\n").stdout
    assert [row.split() for row in text.splitlines()[4:7]] == [
        ["b", "N", "75%,", "V", "25%", "8", "0.81128"],
        ["a", "N", "50%,", "V", "50%", "2", "1.00000"],
        [],
    ]


def test_templates_are_ranked_by_mutual_information(stats):
    ranks = stats(ROLES, "--templates", "--base", "e")["templates"]
    found = {rank["template"]: rank for rank in ranks}
    assert found.keys() == {*defaults.POS, *defaults.POS_FOR_CHARACTERS}
    scores = [rank["mutual_information"] for rank in ranks]
    assert scores == sorted(scores, reverse=True)
    suffixes = [word[-1] for word in column(ROLES, "words")]
    suffix = found["suffix1[0]"]
    assert suffix["values"] == len(set(suffixes))
    expected = mutual_info_score(suffixes, column(ROLES, "pos"))
    assert suffix["by_chance"] < suffix["mutual_information"] == pytest.approx(expected)


def test_a_word_does_not_see_its_own_tag_in_the_lexicon(stats):
    once_each = "".join(f"{chr(0x4E00 + n)}/{'NV'[n % 2]}\n" for n in range(40))
    ranks = stats("-", "--templates", input=once_each)["templates"]
    found = {rank["template"]: rank for rank in ranks}
    assert found["tags[0] & seen[0]"]["mutual_information"] == 0
    assert found["word[0]"]["mutual_information"] == found["word[0]"]["by_chance"] == 1


def test_templates_for_one_word_keep_its_neighbours(stats):
    ranks = stats("-", "--templates", "--word", "a", input="x/N a/N\ny/N a/V\n")["templates"]
    found = {rank["template"]: rank["mutual_information"] for rank in ranks}
    assert (found["word[-1]"], found["word[0]"]) == (1, 0)


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        ("a b\n", [], "no parts of speech"),
        ("a/N\n", ["--y", "role"], "Choose --x and --y from: word, pos."),
        ("a/N/subject\n", ["--x", "relation"], "no trees"),
        ("a/N\n", ["--word", "b"], "'b' does not occur"),
        ("\n", [], "no sentences"),
    ],
)
def test_one_line_says_what_is_missing(cli, corpus, options, message):
    result = cli("stats", "-", *options, input=corpus)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert message in result.stderr


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_labels_cannot_act_on_a_terminal(cli, options):
    corpus = "猫/n 跑/v 猫/\x1bc 猫/\x9b2J\n"
    printed = cli("stats", "-", "--word", "猫", *options, input=corpus).stdout
    assert "2J" in printed and printed.replace("\n", "").isprintable()


def test_raw_text_and_tsv_measure_as_their_tags_do(stats, cli):
    news, options = CORPORA / "sample-news.txt", ("--x", "pos", "--y", "role")
    expected = stats("-", *options, input=cli("tag", news).stdout)
    assert stats(news, *options) == expected
    assert stats("-", *options, input=cli("tag", news, "-f", "tsv").stdout) == expected
    assert stats(news, "--templates")["templates"]
    assert stats(CORPORA / "sample-reviews.csv", "--field", "review", "--y", "relation")[
        "entropy_y"
    ]
    assert stats("-", input="我 喝 咖啡\n")["entropy_x"] == pytest.approx(math.log2(3))


def test_an_infinite_divergence_comes_with_a_finite_one(stats, cli, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("a/N a/N a/N a/V\n")
    found = stats(other, "--against", "-", input="b/V b/X\n")
    assert found["jensen_shannon"] == pytest.approx(jensenshannon([3, 1, 0], [0, 1, 1], 2) ** 2)
    assert "Jensen-Shannon" in cli("stats", other, "--against", "-", input="b/V\n").stdout
