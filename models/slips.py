"""Mending the teacher's plain slips, so that the model does not learn them."""

import re
from dataclasses import replace

from maxent_tag.corpus.sentence import Sentence

# Marks that are never part of a word, with the treebank's XPOS for each.
_MARKS = {
    **dict.fromkeys("(（[［【{《〈", "("),
    **dict.fromkeys(")）]］】}》〉", ")"),
    **dict.fromkeys("“「『‘", "``"),
    **dict.fromkeys("”」』", "''"),
    **dict.fromkeys("。！？!?；", "."),
    "，": ",",
    "、": "EC",
}
_PARTS = re.compile(f"[{re.escape(''.join(_MARKS))}]|[^{re.escape(''.join(_MARKS))}]+")
# The teacher often cuts IL-6 and 22:45. If training saw that, it would drop the rules for them.
_NEVER_CUT = re.compile(r"[A-Za-z][-－][^\W_㐀-鿿]|\d[:：]\d")
_HAN = re.compile("[㐀-鿿]")


def mended(sentence: Sentence) -> Sentence | None:
    """The sentence with its marks as words of their own, or None if it is past mending."""
    if any(len(word) > 1 and not _MARKS.keys().isdisjoint(word) for word in sentence.words):
        sentence = _with_marks_apart(sentence)
    assert sentence.pos and sentence.heads
    if _cuts_a_code(sentence):
        return None
    governors = set(sentence.heads)
    for number, (word, tag) in enumerate(zip(sentence.words, sentence.pos, strict=True), 1):
        is_mark = word in _MARKS
        if (is_mark and (tag != "PUNCT" or number in governors)) or (
            tag == "PUNCT" and _HAN.search(word)
        ):
            return None
    return sentence


def _cuts_a_code(sentence: Sentence) -> bool:
    whole = sum(len(_NEVER_CUT.findall(word)) for word in sentence.words)
    return len(_NEVER_CUT.findall(sentence.text())) > whole


def _with_marks_apart(sentence: Sentence) -> Sentence:
    """The longest piece that is no mark keeps the word's labels, and the others hang from it."""
    assert sentence.pos and sentence.xpos and sentence.heads and sentence.relations
    assert sentence.names
    rows, numbers = [], [0]
    for place, word in enumerate(sentence.words):
        # A run of one mark, such as ！！, is one word in the treebank too.
        pieces = [word] if len(set(word)) == 1 else _PARTS.findall(word)
        main = max(range(len(pieces)), key=lambda at: (pieces[at] not in _MARKS, len(pieces[at])))
        numbers.append(len(rows) + main + 1)
        name = sentence.names[place]
        for at, piece in enumerate(pieces):
            space = sentence.spaces[place] if at == len(pieces) - 1 else ""
            own = sentence.pos[place], sentence.xpos[place]
            tags = ("PUNCT", _MARKS[piece]) if piece in _MARKS else own
            arc = (place + 1, "punct" if piece in _MARKS else "flat:foreign")
            if at == main:
                arc = sentence.heads[place], sentence.relations[place]
            rows.append((piece, space, *tags, *arc, name.replace("B-", "I-") if at else name))
    words, spaces, pos, xpos, heads, relations, names = map(list, zip(*rows, strict=True))
    tree = {"heads": [numbers[head] for head in heads], "relations": relations}
    return replace(sentence, words=words, spaces=spaces, pos=pos, xpos=xpos, names=names, **tree)
