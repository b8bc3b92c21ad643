"""A treebank in the school scheme, for a model to learn from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.conversion.headwords import Lookup
from maxent_tag.conversion.school import to_school
from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.names import OUTSIDE, well_formed
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.corpus.text import Text
from maxent_tag.grammar.roles import tree_roles
from maxent_tag.grammar.tagset import refined_pos

_SENTENCES_AT_ONCE = 20_000
_SOME = ("有些", "有的", "有一些")


def converted(
    corpus: Sequence[Sentence], headwords: Callable[[Text], Lookup] | None = None
) -> Iterator[Sentence]:
    """The corpus needs UPOS. Its XPOS, if like that of UD Chinese GSD, tells suffixes apart."""
    for low in range(0, len(corpus), _SENTENCES_AT_ONCE):
        batch = Batch.from_sentences([*map(_with_determiners, corpus[low:][:_SENTENCES_AT_ONCE])])
        assert batch.pos
        nameless = Labels((OUTSIDE,), np.zeros(len(batch), np.int64))
        treebank = batch.changed(
            pos=refined_pos(batch.pos, batch.xpos) if batch.xpos else batch.pos,
            xpos=None,
            role=batch.role or (batch.relation and tree_roles(batch)),
            name=batch.name or nameless,
            extra={},
        )
        school = to_school(treebank, headwords=headwords and headwords(batch.text))
        for sentence in school.sentences():
            assert sentence.names
            names = well_formed(sentence.names) if batch.name else None
            yield replace(sentence, names=names, scheme="school")


def headword_lookup(fold: Callable[[Text], Text], tags: dict[str, str]) -> Callable[[Text], Lookup]:
    """tags: of each headword, and PHRASE for the other words of the lexicon."""
    listed = fold(Text("\n".join(tags))).string.split("\n")
    known = Labels.from_strings(["", *tags.values()])
    ids = dict(zip(listed[::-1], known.ids[:0:-1].tolist(), strict=True))

    def for_text(text: Text) -> Lookup:
        folded = fold(text)

        def lookup(start: Ints, end: Ints) -> Labels:
            found = [ids.get(word, 0) for word in folded.slices(start, end)]
            return Labels(known.names, np.array(found, np.int64))

        return lookup

    return for_text


def _with_determiners(sentence: Sentence) -> Sentence:
    """The treebank makes 有些 the verb of 有些人喜欢喝茶, with the rest of the clause under it."""
    if not (sentence.heads and sentence.relations and sentence.pos):
        return sentence
    for word, text in enumerate(sentence.words):
        if text in _SOME and sentence.pos[word] == "VERB":
            sentence = _without_verb(sentence, word)
    return sentence


def _without_verb(sentence: Sentence, some: int) -> Sentence:
    assert sentence.heads and sentence.relations and sentence.pos
    heads, relations, pos = [h - 1 for h in sentence.heads], [*sentence.relations], [*sentence.pos]

    def dependents(head: int, kinds: tuple[str, ...], places: range) -> list[int]:
        return [at for at in places if heads[at] == head and relations[at].startswith(kinds)]

    clauses = dependents(some, ("ccomp", "xcomp"), range(some + 1, len(heads)))
    if relations[some] == "det":
        pos[some] = "DET"
    elif clauses and not dependents(some, ("obj",), range(some + 1, clauses[0])):
        verb = clauses[0]
        subjects = dependents(verb, ("nsubj",), range(some + 1, verb))
        bare = verb == some + 1 and not dependents(verb, ("obj", "xcomp"), range(verb, len(heads)))
        somewhat = bare or pos[verb] == "ADJ" or dependents(some, ("nsubj", "advmod"), range(some))
        for other in clauses[1:]:
            relations[other] = "parataxis"
        heads = [verb if head == some else head for head in heads]
        heads[verb], relations[verb] = heads[some], relations[some]
        if subjects:
            heads[some], relations[some], pos[some] = subjects[0], "det", "DET"
        elif somewhat and sentence.words[some] != "有的":
            heads[some], relations[some], pos[some] = verb, "advmod", "ADV"
        else:
            heads[some], relations[some], pos[some] = verb, "nsubj", "PRON"
    return replace(sentence, heads=[head + 1 for head in heads], relations=relations, pos=pos)
