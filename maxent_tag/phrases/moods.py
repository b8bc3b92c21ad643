"""Whether a sentence says a thing itself, as far as its conjunctions and marks tell."""

import re

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.grammar.masks import Words

# Where two hold, as for a condition inside a report, the later one is the mood.
MOODS = ("stated", "reported", "supposed", "asked", "denied")
STATED, REPORTED, SUPPOSED, ASKED, DENIED = range(len(MOODS))

_QUOTATION = re.compile('[“「][^”」\n]*[”」]?|"[^"\n]*"')
_EITHER_OR = re.compile(r"(?<![不没])(?![动时不])(\w\w?)[不没]\1")  # 去没去, 喜不喜欢
_SPOKEN = re.compile("[，。！？…,.!?].|[。！？…!?]")


class _Scopes:
    """A stretch runs from one pause to the next, and a section to a semicolon or a stop."""

    def __init__(self, words: Words, after_speech: Bools) -> None:
        self.words, listed = words, words.listed
        stop = words.ending("stop") & ~words.tagged("NUM X PROPN")
        self.stretch = ~words.continues | words.follows(stop | listed("pause")) | after_speech
        self.section = ~words.continues | words.follows(stop) | after_speech

    def since(self, cues: Bools, opens: Bools) -> Bools:
        """The words from a cue to the end of its scope. opens: the first word of each scope."""
        index = self.words.index
        latest = np.maximum.accumulate(np.where(cues, index, -1))
        return latest >= np.maximum.accumulate(index * opens)

    def until(self, cues: Bools, opens: Bools) -> Bools:
        """The words of a scope as far as its last cue."""
        return self.since(cues[::-1], np.roll(opens, -1)[::-1])[::-1]

    def around(self, cues: Bools, opens: Bools) -> Bools:
        return self.since(cues, opens) | self.until(cues, opens)


def moods(words: Words) -> Ints:
    """For each word, the mood that it would have as a verb of a main clause."""
    # A quotation may have begun in an earlier sentence. One with no stop is only a term.
    spoken = _inside(words, _QUOTATION, _SPOKEN)
    scopes = _Scopes(words, words.follows(spoken) & ~spoken)
    mood = np.where(spoken | _hearsay(scopes), REPORTED, STATED)
    mood[_supposed(scopes)] = SUPPOSED
    mood[_asked(scopes)] = ASKED
    mood[_rumoured(scopes)] = DENIED
    return mood


def _inside(
    words: Words, pattern: re.Pattern[str], holding: re.Pattern[str] | None = None
) -> Bools:
    """The words that begin in a match."""
    matches = pattern.finditer(words.batch.text.string)
    spans = [found.span() for found in matches if not holding or holding.search(found[0])]
    return np.array(spans, np.int64).ravel().searchsorted(words.batch.start, "right") % 2 == 1


def _hearsay(scopes: _Scopes) -> Bools:
    words, listed, stretch = scopes.words, scopes.words.listed, scopes.stretch
    cue = listed("hearsay") & ~words.follows(words.tagged("VERB ADJ PART DET CLF"))
    cue |= listed("according") & stretch
    source = listed("source rumour") & words.precedes(listed("pause"))
    cue |= source & scopes.since(listed("going_by") & stretch, stretch)
    return scopes.since(cue, scopes.section)


def _rumoured(scopes: _Scopes) -> Bools:
    """…的说法不实, where the model takes the first verb for the sentence's own."""
    words, listed = scopes.words, scopes.words.listed
    untrue = listed("untrue") | (listed("true") & words.follows(listed("negation")))
    rumour = listed("rumour") & words.follows(listed("attributive_de"))
    return scopes.until(rumour & scopes.until(untrue, scopes.stretch), scopes.stretch)


def _supposed(scopes: _Scopes) -> Bools:
    words, stretch, section = scopes.words, scopes.stretch, scopes.section
    listed, since, until, around = words.listed, scopes.since, scopes.until, scopes.around
    result = listed("consequence")
    cue = listed("if otherwise") | (listed("perhaps_if") & until(result, section))
    cue |= listed("only_if") & until(listed("only_then"), section)
    # 我们就走，如果下雨。
    last = ~until(words.precedes(stretch & ~section), section)
    late = listed("if") & stretch & ~section & last & ~until(result, section)
    # 下雨的话，, and the law's 情节严重的，处… and （一）情节严重的；
    closes = words.precedes(listed("pause"))
    de = listed("attributive_de") & closes & ~since(listed("stressing"), stretch)
    item = since(listed("numbering") & words.tagged("PUNCT") & section, section)
    legal = de & (until(listed("ruling"), section) | item)
    # 明天下雨，比赛就会取消。 你不交钱，他就停电。 谁违规，谁就受罚。
    refusal = since(closes & since(listed("not"), stretch), section) & ~around(
        listed("aspect"), section
    )
    bare = words.precedes(listed("would")) | words.follows(listed("question_word"))
    bare |= (
        refusal
        & words.follows(words.tagged("NOUN PROPN PRON"))
        & words.precedes(words.tagged("VERB"))
    )
    bare &= listed("thereupon") & ~since(listed("because"), section) & ~words.precedes(listed("be"))
    cue |= until(late | legal | bare, section) | around(listed("if_so") & closes, stretch)
    # 要是便宜就好了，可惜太贵。
    turn = listed("but") & stretch & since(result & since(cue, section), section)
    return since(cue, section | turn)


def _asked(scopes: _Scopes) -> Bools:
    words, stretch, section = scopes.words, scopes.stretch, scopes.section
    listed, since, until, around = words.listed, scopes.since, scopes.until, scopes.around
    mark = words.ending("question_mark") | words.begin_like("question_mark")
    mark |= listed("question_particle") & words.tagged("PART")
    # With no mark at the end, 谁 asks, but not in 谁都知道 or 没什么.
    unmarked = (words.batch.remaining == 0) & ~words.tagged("PUNCT")
    indefinite = around(listed("both also thereupon negation"), stretch)
    mark |= unmarked & since(listed("question_word"), stretch) & ~indefinite
    whether = listed("whether") | _inside(words, _EITHER_OR)
    asked, in_question = around(mark, stretch), until(mark, section)
    asked |= in_question & since(around(listed("question_word") | whether, stretch), section)
    # …，对吗？ and …，还是…？ ask about what went before.
    tag = ~around(~listed("question_tag question_particle") & ~words.tagged("PUNCT"), stretch)
    asked |= until(asked & stretch & (tag | listed("or_and")) & ~words.tagged("PUNCT"), section)
    return asked | (since(whether, stretch) & ~since(listed("if"), stretch))
