"""A corrected corpus beside the model's own two views of it, and put back in the layers' terms.

The layers learn `ud`, but users correct `school`, which rules make from it. What a user left alone
must go back to the answer that the layers gave, or they would learn the rules' work as errors.
"""

from typing import NamedTuple

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.conversion.retagging import tags_by_form
from maxent_tag.corpus.batch import ROOT, Batch, Labels
from maxent_tag.corpus.names import well_formed
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.features.words import WordFrame
from maxent_tag.grammar.exemptions import alike, holding, main_parts, regions
from maxent_tag.grammar.tagset import MEASURE_WORD, plain_pos
from maxent_tag.layers.pos import PosLayer
from maxent_tag.model.model import Model
from maxent_tag.pretokenizer.atoms import atoms
from maxent_tag.tagging.pipeline import Pipeline

_SENTENCES_TO_TELL_BY = 500


class Views(NamedTuple):
    """Three analyses of one text. The tags of `ud` are refined."""

    user: Batch
    ud: Batch
    school: Batch


def views(model: Model, corpus: list[Sentence]) -> Views:
    user = Batch.from_sentences(corpus)
    if user.pos and user.xpos:  # CoNLL-U has a measure word as NOUN, with CLF for its XPOS.
        measures = user.xpos.among("CLF") & user.pos.among("NOUN")
        user = user.changed(pos=_either(measures, user.xpos, user.pos))
    lines = user.text.slices(user.line_start, user.line_end)
    named = ["names"] if user.name and model.name_types else []
    layers = None if user.role or user.relation else ["pos", *named]
    pipelines = (
        Pipeline(model, layers, scheme, split_sentences=False, refined=True)
        for scheme in ("ud", "school")
    )
    cuts = "words" in model.layers
    return Views(user, *(one.text(lines) if cuts else one.words(user) for one in pipelines))


def as_tagging_splits(model: Model, corpus: list[Sentence]) -> list[Sentence]:
    """A line of `tag`'s output may hold several sentences, which the layers saw one by one."""
    if corpus[0].heads or "words" not in model.layers:
        return corpus
    words = Batch.from_sentences(corpus)
    found = atoms(words.text.slices(words.line_start, words.line_end), model.rules).batch
    opens = (words.position == 0) | np.isin(words.start, found.start[found.first])
    return as_sentences(words.cut_before(opens))


def is_in_school_scheme(model: Model, corpus: list[Sentence], stated: str | None) -> bool:
    """As stated, or else whether the corpus is at least as near to that view as to `ud`."""
    if model.scheme != "school" or "pos" not in model.layers:
        return False
    if stated:
        return stated == "school"
    user, ud, school = views(model, corpus[:: 1 + len(corpus) // _SENTENCES_TO_TELL_BY])
    assert ud.pos
    ud = ud.changed(pos=plain_pos(ud.pos))

    def agreement(view: Batch) -> int:
        same = alike(user, view)
        return sum(int((same & _agree(user, view, f)).sum()) for f in ("pos", "role", "relation"))

    return agreement(school) >= agreement(ud)


def in_layers_terms(model: Model, corpus: list[Sentence], *, literal: bool) -> list[Sentence]:
    """What the layers should say for the school scheme to give this corpus.

    literal: a corrected tag is learnt as it stands, and not as one that the rules turn into it.
    """
    user, ud, school = views(model, corpus)
    spans = regions(user, ud, school)
    same_cut = alike(user, school)
    same_tag = same_cut & _agree(user, school, "pos")
    same_role = same_cut & _agree(user, school, "role")
    same_arc = same_cut & _agree(user, school, "relation") & _same_heads(user, school)
    same_name = same_cut & _agree(user, school, "name")
    # A new role or head for a joined word goes to its main part. Half a split word has no place.
    whole = np.isin(user.start, ud.start) & np.isin(user.end, ud.end)
    stands = same_tag & (whole | (same_role & same_arc & same_name))
    opening = user.start.searchsorted(spans.start)
    kept = np.logical_and.reduceat(stands, opening)

    own, users = kept[holding(spans, ud.start)], ~kept[holding(spans, user.start)]
    start = np.union1d(ud.start[own], user.start[users])
    target = user.bare().changed(start=start, end=np.union1d(ud.end[own], user.end[users]))
    first = start.searchsorted(user.start[user.first])
    target = target.changed(lengths=np.diff(first, append=len(start)))

    of_user, of_ud = holding(user, start), holding(ud, start)
    is_own = kept[holding(spans, start)]
    main = np.where(users, user.start, ud.start[main_parts(ud, user)])
    is_main = main[of_user] == start
    if user.pos and ud.pos:
        wanted = _tags_behind(model, target, user.pos.take(of_user), literal)
        tags = _either(is_own, ud.pos.take(of_ud), wanted)
        target = target.changed(pos=tags, xpos=Labels(("_",), np.zeros_like(start)))
    if user.name:
        name = user.name.take(of_user)
        going_on = name.renamed(["I" + x[1:] if x[0] == "B" else x for x in name.names])
        name = _either(start == user.start[of_user], name, going_on)
        if ud.name:
            agreed = np.logical_and.reduceat(same_name, opening)[holding(spans, start)]
            name = _either(is_own & agreed, ud.name.take(of_ud), name)
        target = target.changed(name=name)
    if user.role:
        role = user.role.take(of_user)
        if ud.role:
            left = same_role[of_user] & alike(target, ud)
            role = _either(left | (is_own & ~is_main), ud.role.take(of_ud), role)
        target = target.changed(role=role)
    if user.relation:
        head, relation = _heads_in(target, user, main)[of_user], user.relation.take(of_user)
        if ud.relation:
            left = (same_arc[of_user] & alike(target, ud)) | (is_own & ~is_main)
            head = np.where(left, _heads_in(target, ud, ud.start)[of_ud], head)
            relation = _either(left, ud.relation.take(of_ud), relation)
        target = target.changed(head=head, relation=relation)
    return as_sentences(target)


def _agree(user: Batch, view: Batch, field: str) -> Bools:
    """Whether each word has the label that the view has there. So it has, if either has none."""
    ours, theirs = getattr(user, field), getattr(view, field)
    if not (ours and theirs):
        return np.ones(len(user), bool)
    return theirs.ids_in(ours.names)[holding(view, user.start)] == ours.ids


def _same_heads(user: Batch, view: Batch) -> Bools:
    if user.head is None or view.head is None:
        return np.ones(len(user), bool)
    theirs = _heads_in(user, view, view.start)[holding(view, user.start)]
    return (theirs == user.head) & ((user.head == ROOT) | alike(user, view)[user.head])


def _heads_in(target: Batch, tree: Batch, offsets: Ints) -> Ints:
    """Each head of `tree` as a word of `target`, by an offset that stands for each word."""
    assert tree.head is not None
    return np.where(tree.head == ROOT, ROOT, holding(target, offsets[tree.head]))


def _tags_behind(model: Model, words: Batch, shown: Labels, literal: bool) -> Labels:
    """The likeliest label that the rules show as each tag: AUX for 了/PART, NOUN:NNB for CLF."""
    pos = model.layer(PosLayer)
    assert pos
    table = pos.table
    measure = MEASURE_WORD if MEASURE_WORD in table.labels else "CLF"
    as_given = shown.renamed([measure if name == "CLF" else name for name in shown.names])
    if literal:
        return as_given
    fits = tags_by_form(words, table.labels, shown)
    fits[:, [label.startswith("PART:") for label in table.labels]] = False  # These would be joined.
    p = table.probabilities(WordFrame(words, model.folding(words.text), model.lexicon).rows())
    likeliest = Labels(table.labels, np.where(fits, p, -1).argmax(axis=1))
    return _either(np.logical_or.reduce(fits, axis=1), likeliest, as_given)


def _either(first: Bools, these: Labels, others: Labels) -> Labels:
    names = tuple(dict.fromkeys(these.names + others.names))
    return Labels(names, np.where(first, these.ids_in(names), others.ids_in(names)))


def as_sentences(batch: Batch) -> list[Sentence]:
    labels = {"pos": batch.pos, "xpos": batch.xpos, "relations": batch.relation}
    labels |= {"roles": batch.role, "names": batch.name}
    columns: dict[str, list] = {name: found.strings() for name, found in labels.items() if found}
    columns["words"] = batch.words()
    columns["spaces"] = batch.text.slices(batch.end, np.roll(batch.start, -1))
    if batch.head is not None:
        columns["heads"] = batch.local_heads().tolist()
    sentences = [
        Sentence(**{name: column[low:high] for name, column in columns.items()})  # type: ignore[arg-type]
        for low, high in zip(batch.first, batch.first + batch.lengths, strict=True)
    ]
    for sentence in sentences:
        sentence.names = sentence.names and well_formed(sentence.names)
    return sentences
