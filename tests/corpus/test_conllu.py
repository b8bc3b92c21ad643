from dataclasses import replace

import pytest

from maxent_tag.corpus import conllu_writer
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.conllu_reader import bare_sentence, read_blocks
from maxent_tag.errors import DataError


def conllu(text):
    """Spaces become tabs, except in comments; ~ is a space inside a field."""
    lines = text.split("\n")
    return "\n".join(x if x[:1] == "#" else x.replace(" ", "\t").replace("~", " ") for x in lines)


MULTIWORD = conllu("""\
# text = Voy al mercado
1 Voy _ VERB _ _ 0 root _ _
2-3 al _ _ _ _ _ _ _ _
2 a _ ADP _ _ 4 case _ _
3 el _ DET _ _ 4 det _ _
4 mercado _ NOUN _ _ 1 obl _ _

""")
UNUSUAL = conllu("""\
# newdoc
# sent_id = odd
# text = _#10 000
0.1 is be AUX _ _ _ _ 0:root _
1 _ _ SYM NFP _ 0 root 0.1:nsubj SpaceAfter=No
2 # # SYM _ _ 1 dep 1:dep Gloss=hash~sign|SpaceAfter=No
2.1 is be AUX _ _ _ _ 1:cop _
3 10~000 _ NUM CD NumType=Card 1 nummod:gov 1:nummod _

""")
PAIR = conllu("1 猫 _ NOUN _ _ 2 nsubj _ _\n2 跑 _ VERB _ _ 0 root _ _\n\n")


def test_a_multiword_token_is_one_token_and_two_words(read):
    (sentence,) = read(MULTIWORD)
    assert sentence.tokens()[0] == ["Voy", "al", "mercado"]
    assert sentence.words == ["Voy", "a", "el", "mercado"]
    assert sentence.text() == "Voy al mercado"


def test_empty_nodes_are_skipped_and_odd_forms_kept(read):
    (sentence,) = read(UNUSUAL)
    assert (sentence.words, sentence.heads) == (["_", "#", "10 000"], [0, 1, 1])
    assert sentence.text() == "_#10 000"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t", " ", ":4: the line has 1 tab-separated field"),
        ("root\t_\t_", "root\t_", ":5: the line has 9 tab-separated fields"),
        ("NOUN", "", ":4: UPOS is empty"),
        ("NOUN", "_", ":4: '猫' has no UPOS"),
        ("2\t跑", "3\t跑", ":5: the ID is '3' where word 2"),
        ("2\t跑", "# note\n2\t跑", ":5: a comment is inside"),
        ("2\tnsubj", "7\tnsubj", ":4: HEAD '7' is not in the sentence"),
        ("2\tnsubj", "x\tnsubj", ":4: HEAD 'x' is not in the sentence"),
        ("2\tnsubj", "0\tnsubj", ":5: this is a second root"),
        ("0\troot", "1\troot", ":4: the heads form a cycle"),
        ("\t_\n", "\tRole=boss\n", ":4: 'boss' is not a role"),
        ("\t_\n", "\tRole=none\n", ":1: the sentence has no Role=, but the one at line 4"),
        ("2\t跑", conllu("2-3 跑 _ _ _ _ _ _ _ _\n2 跑"), ":5: the multiword token runs to word 3"),
    ],
)
def test_a_fault_gets_its_line_and_cause(read, old, new, message):
    with pytest.raises(DataError, match=message):
        read(PAIR + PAIR.replace(old, new))


@pytest.mark.parametrize("mark", [" ", ",", ";"])
def test_conllu_without_tabs_is_not_taken_for_words(read, mark):
    with pytest.raises(DataError, match=r":1: .*Separate the fields with tabs"):
        read(PAIR.replace("\t", mark))


def filled(tmp_path, text, xpos=False, **answers):
    path = tmp_path / "in.conllu"
    path.write_text(text, "utf-8")
    (blocks,) = read_blocks(path)
    batch = Batch.from_sentences([bare_sentence(block) for block in blocks])
    labels = {name: Labels.from_strings(value.split()) for name, value in answers.items()}
    return conllu_writer.fill(blocks, replace(batch, **labels), first_line=7, xpos=xpos)


def test_pass_through_keeps_all_and_adds_missing_comments(tmp_path):
    expected = MULTIWORD.replace("mercado\n", "mercado\n# sent_id = 8\n")
    expected += "# sent_id = 9\n# text = 猫 跑\n" + PAIR
    assert filled(tmp_path, UNUSUAL + MULTIWORD + PAIR) == UNUSUAL + expected


def test_pass_through_replaces_only_the_answers(tmp_path):
    once = filled(tmp_path, UNUSUAL, pos="X X X", role="none none none")
    assert filled(tmp_path, once, pos="SYM SYM NUM", role="subject none object") == (
        UNUSUAL.replace("\tSpaceAfter", "\tRole=subject|SpaceAfter")
        .replace("Gloss", "Role=none|Gloss")
        .replace("1:nummod\t_", "1:nummod\tRole=object")
    )


def test_other_tags_go_to_xpos(tmp_path, read):
    assert conllu_writer.is_xpos("upos", ["NOUN", "n"])
    assert not conllu_writer.is_xpos("upos", ["NOUN", "PART:SFN"])
    assert conllu_writer.is_xpos("xpos", ["SYM"])
    (own,) = read(filled(tmp_path, PAIR, xpos=True, pos="n v"))
    assert (own.pos, own.xpos) == (["NOUN", "VERB"], ["n", "v"])
    (stray,) = read(filled(tmp_path, PAIR, pos="CLF nz"))
    assert (stray.pos, stray.xpos) == (["NOUN", "X"], ["CLF", "nz"])


def test_the_inputs_xpos_is_kept(tmp_path):
    given = PAIR.replace("NOUN\t_", "NOUN\tNNB").replace("VERB\t_", "VERB\tVV")
    once = filled(tmp_path, given, pos="CLF VERB")
    assert once.endswith(given.replace("nsubj\t_\t_", "nsubj\t_\tOwnTag=CLF"))
    assert filled(tmp_path, once, pos="NOUN VERB").endswith(given)


def unmarked(words, comment="", misc="_"):
    rows = (f"{n} {word} _ X _ _ _ _ _ {misc}\n" for n, word in enumerate(words.split(), 1))
    return comment + conllu("".join(rows)) + "\n"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (unmarked("a b", misc="CorrectSpaceAfter=No"), "a b"),
        (unmarked("a b", misc="CorrectSpaceAfter=Yes|SpaceAfter=No"), "ab"),
        (unmarked("我 喜欢 Model 3 。"), "我喜欢Model 3。"),
        (unmarked("我 喜欢 猫", "# text = 我 喜欢 猫\n"), "我喜欢猫"),
        (unmarked("我 喜欢 猫", "# text = 别的话\n"), "我喜欢猫"),
        (unmarked("我 喜欢 猫", "# text = 我喜欢 猫\n"), "我喜欢 猫"),
        (unmarked("Go home ."), "Go home ."),
        (unmarked("北京 上海") + unmarked("猫 跑", misc="SpaceAfter=No"), "北京 上海"),
        (unmarked("我 很 喜欢 这 猫") + unmarked("猫 跑", misc="SpaceAfter=No"), "我很喜欢这猫"),
    ],
)
def test_the_text_of_a_sentence(read, source, text):
    assert read(source)[0].text() == text
