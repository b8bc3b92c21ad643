"""Constituents within constituents, as a teacher takes a sentence apart level by level."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.names import continues_name
from maxent_tag.corpus.phrases import CLAUSE_ROLES, NO_PARENT, PHRASE_ROLES, has_phrases
from maxent_tag.corpus.sentence import LEVELS, PIVOT
from maxent_tag.grammar.lists import school_lists, simplified
from maxent_tag.grammar.masks import Rules, Tree, apply
from maxent_tag.phrases.constituents import all_constituents, main_words

# What a part may be besides one of the roles: 中心语, and an item of a list.
HEAD, CONJUNCT = "head", "conjunct"

# Deeper phrases stay whole, so that the work is linear in the words.
_LEVELS = 8


class Phrase(NamedTuple):
    """The words from `start` up to `stop`. Its parts, if it has any, cover them in order.

    main: the word that has its role. is_clause: its parts are constituents, which a model learns.
    """

    start: int
    stop: int
    main: int
    role: str
    parts: tuple["Phrase", ...] = ()
    confidence: float = 1.0
    is_clause: bool = False


def nested_constituents(batch: Batch) -> Iterator[list[Phrase]]:
    """Each sentence's constituents with their parts. An object that is a pivot is called so.

    The parts of a clause are constituents too, if the batch has those of a layer. Others are read
    off the tree.
    """
    if not len(batch):
        return
    found, words, learnt = all_constituents(batch), _Words(batch), has_phrases(batch)
    mains, roles = main_words(batch, found).tolist(), found.role.strings()
    starts, stops, sure = found.first.tolist(), (found.last + 1).tolist(), found.role.confidence
    confidences = [words.confidence[main] for main in mains] if sure is None else sure.tolist()
    parts: dict[int, list[Phrase]] = defaultdict(list)
    # Backwards, so that a clause's parts are made before it is.
    for number, parent in reversed(list(enumerate(found.parent.tolist()))):
        role = PIVOT if found.is_pivot[number] else roles[number]
        inside = tuple(reversed(parts.pop(number, [])))
        is_clause = bool(inside)
        if not is_clause and role != "none":
            inside = words.opened(words.phrase(starts[number], stops[number], role), _LEVELS).parts
            # The tree may not make a clause of what the layer says is none.
            if learnt and _is_clause(role, inside):
                inside = ()
        confidence = 1.0 if role == "none" else confidences[number]
        place = starts[number], stops[number], mains[number]
        phrase = Phrase(*place, role, inside, confidence, is_clause)
        parts[parent].append(phrase if learnt else _with_clauses(phrase, len(LEVELS) - 1))
    sentence = batch.sentence.tolist()
    for _, phrases in groupby(reversed(parts[NO_PARENT]), lambda one: sentence[one.start]):
        yield list(phrases)


def _is_clause(role: str, parts: Sequence[Phrase]) -> bool:
    roles = {part.role for part in parts}
    return role in CLAUSE_ROLES[1:] and "predicate" in roles and roles <= set(PHRASE_ROLES)


def _with_clauses(phrase: Phrase, levels: int) -> Phrase:
    if not levels or not _is_clause(phrase.role, phrase.parts):
        return phrase
    parts = tuple(_with_clauses(part, levels - 1) for part in phrase.parts)
    return phrase._replace(parts=parts, is_clause=True)


class _Words:
    """What the nesting asks about each word, as lists."""

    def __init__(self, batch: Batch) -> None:
        assert batch.role
        tree = Tree(simplified(batch), school_lists())
        related, tagged, listed = tree.related, tree.tagged, tree.listed
        self.head: list[int] = tree.head.tolist()
        self.role = _roles_as_parts(tree)
        sure = batch.role.confidence
        self.confidence: list[float] = [1.0] * len(batch) if sure is None else sure.tolist()
        self.subject: list[bool] = related("nsubj").tolist()
        self.copula: list[bool] = (related("cop") & tree.before).tolist()
        self.conjunct: list[bool] = (related("conj") & tree.after).tolist()
        self.separator: list[bool] = (related("cc punct") | listed("separator")).tolist()
        self.causative: list[bool] = listed("causative").tolist()
        self.verbal: list[bool] = (tagged("VERB ADJ AUX") | tree.has(related("nsubj"))).tolist()
        self.preposition: list[bool] = (tagged("ADP") & tree.has(related("obj"))).tolist()
        # These never open a part: 一 本, 桌子 上, 我 的, and the later words of a name.
        bound = related("flat fixed goeswith") & tree.after
        bound |= tagged("CLF") & tree.follows(tagged("NUM DET PRON"))
        bound |= listed("localiser") & tree.follows(tagged("NOUN PROPN PRON"))
        if batch.name:
            bound |= continues_name(batch.name)
        self.bound: list[bool] = bound.tolist()
        self.de: list[bool] = (listed("attributive_de adverbial_de") & tagged("PART")).tolist()

    def phrase(self, start: int, stop: int, role: str) -> Phrase:
        """Of several words whose heads are outside, the main one has the most under it."""
        if stop - start == 1:
            return Phrase(start, stop, start, role)
        sizes = Counter(self._owners(start, stop))
        main = max(sizes, key=lambda word: (self.role[word] != "none", sizes[word], word))
        return Phrase(start, stop, main, role)

    def with_pivots(self, phrases: list[Phrase]) -> list[Phrase]:
        """请 他 吃饭: an object is a pivot if it is also the subject of the predicate after it."""
        found = phrases.copy()
        core = [n for n, phrase in enumerate(phrases) if phrase.role != "adverbial"]
        for before, place, after in zip(core, core[1:], core[2:], strict=False):
            phrase = phrases[place]
            acts = self.subject[phrase.main] or self.causative[phrases[before].main]
            if phrase.role == "object" and phrases[after].role == "predicate" and acts:
                found[place] = phrase._replace(role=PIVOT)
        return found

    def opened(self, phrase: Phrase, levels: int) -> Phrase:
        if phrase.stop - phrase.start == 1 or not levels:
            return phrase
        parts = self._joined(self._conjuncts(phrase) or self._dependents(phrase))
        if len(parts) == 1:
            return phrase
        opened = (self.opened(part, levels - 1) for part in parts)
        parts = self.with_pivots([inner for part in opened for inner in _in_clause(part)])
        parts = [self._with_confidence(part) for part in parts]
        content = [part for part in parts if part.role != "none"]
        if len(content) > 1:
            return phrase._replace(parts=tuple(parts))
        # A preposition or 的 around one phrase makes no level of its own.
        if not content or not content[0].parts:
            return phrase._replace(main=content[0].main) if content else phrase
        flat = (inner for part in parts for inner in part.parts or [part])
        return phrase._replace(parts=tuple(flat))

    def _with_confidence(self, part: Phrase) -> Phrase:
        is_guess = part.role not in ("none", HEAD, CONJUNCT)
        return part._replace(confidence=self.confidence[part.main] if is_guess else 1.0)

    def _owners(self, start: int, stop: int, main: int = -1) -> list[int]:
        """For each word, its highest ancestor in the span that is not `main`."""
        owner: dict[int, int] = {}
        for word in range(start, stop):
            path = []
            while word not in owner:
                owner[word] = word
                path.append(word)
                head = self.head[word]
                if start <= head < stop and main not in (word, head):
                    word = head
            owner.update(dict.fromkeys(path, owner[word]))
        return [owner[word] for word in range(start, stop)]

    def _runs(self, phrase: Phrase) -> Iterator[Phrase]:
        """The main word, and each of its dependents with all that hangs from it."""
        start = phrase.start
        for owner, run in groupby(self._owners(start, phrase.stop, phrase.main)):
            stop = start + len(list(run))
            role = self.role[owner]
            inside = start <= owner < stop  # not so where arcs cross
            yield Phrase(start, stop, owner, role) if inside else self.phrase(start, stop, role)
            start = stop

    def _conjuncts(self, phrase: Phrase) -> list[Phrase]:
        """音乐 和 绘画. A list with modifiers before it is first the head of a larger phrase."""
        runs = list(self._runs(phrase))
        later = [run for run in runs if self.conjunct[run.main] and run.main > phrase.main]
        if not later or any(run.role != "none" for run in runs if run.stop <= phrase.main):
            return []
        parts: list[Phrase] = []
        for run in runs:
            if run.main == phrase.main:
                parts.append(run._replace(role=CONJUNCT))
            elif self.conjunct[run.main] and run.main > phrase.main:
                start = run.start
                while start < run.main and self.separator[start]:
                    parts.append(Phrase(start, start + 1, start, "none"))
                    start += 1
                parts.append(run._replace(start=start, role=CONJUNCT))
            elif run.role != "none" and parts[-1].role == CONJUNCT:
                parts[-1] = parts[-1]._replace(stop=run.stop)
            else:
                parts.append(run)
        return parts

    def _dependents(self, phrase: Phrase) -> list[Phrase]:
        runs, main = list(self._runs(phrase)), phrase.main
        place = next(n for n, run in enumerate(runs) if run.start <= main < run.stop)
        before, own, after = runs[:place], runs[place], runs[place + 1 :]
        copulas = [n for n, run in enumerate(before) if self.copula[run.main]]
        listed = [n for n, run in enumerate(after) if self.conjunct[run.main]]
        clauses = [n for n in listed if self.verbal[main] and self.verbal[after[n].main]]
        for n in clauses:
            after[n] = after[n]._replace(role="predicate")
        if listed and not clauses:
            own, after = own._replace(stop=after[listed[-1]].stop), after[listed[-1] + 1 :]
        if copulas:  # 是 hangs from its object.
            verb = before[copulas[0]]._replace(role="predicate")
            rest = own._replace(start=verb.stop, role="object")
            return [*before[: copulas[0]], verb, rest, *after]
        if self.preposition[main]:
            after = [run._replace(role=HEAD) if run.role != "none" else run for run in after]
            return [*before, own._replace(role="none"), *after]
        is_clause = any(run.role in ("subject", "predicate", "object") for run in before + after)
        role = "predicate" if is_clause and self.verbal[main] else HEAD
        return [*before, own._replace(role=role), *after]

    def _joined(self, parts: list[Phrase]) -> list[Phrase]:
        joined = parts[:1]
        for part in parts[1:]:
            last = joined[-1]
            closes = self.de[part.start] and last.role in ("attribute", "adverbial")
            if not (closes or self.bound[part.start]):
                joined.append(part)
            elif part.role in (HEAD, "predicate") or last.role == "none":
                joined[-1] = part._replace(start=last.start)
            else:
                joined[-1] = last._replace(stop=part.stop)
        return joined


def _in_clause(part: Phrase) -> list[Phrase]:
    """A further predicate's parts stand beside those of the first, as at the top of a sentence."""
    if part.role != "predicate" or not part.parts:
        return [part]
    return [p._replace(role=part.role) if p.role in (HEAD, CONJUNCT) else p for p in part.parts]


def _roles_as_parts(tree: Tree) -> list[str]:
    """The role of the phrase that each word heads. A verb's own role is that in its clause."""
    assert tree.batch.role
    names = ("none", "subject", "object", "attribute", "adverbial", "complement", "predicate")
    none, subject, object_, attribute, adverbial, complement, predicate = range(len(names))
    own, related = tree.batch.role.ids_in(names), tree.related
    in_noun = tree.before & tree.under(tree.tagged("NOUN PROPN") & ~tree.has(related("cop nsubj")))
    coverb = (own == none) & tree.has(related("obj") & tree.after)
    rules: Rules = [
        (own < 0, none),
        (coverb, np.where(tree.before, adverbial, complement)),
        ((own == predicate) & related("ccomp xcomp") & tree.after, object_),
        (related("csubj"), subject),
        (in_noun & ((own != none) | coverb), attribute),
        (related("acl amod") & tree.before, attribute),
        (related("punct cc") | (related("case") & tree.before & tree.tagged("ADP")), none),
    ]
    return np.array(names, object).take(apply(rules, own)).tolist()
