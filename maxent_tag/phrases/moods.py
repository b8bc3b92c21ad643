"""Whether a sentence says a thing itself, as far as its conjunctions and marks tell."""

import re

import numpy as np

from maxent_tag.arrays import Bools, Ints
from maxent_tag.grammar.masks import Words

# Where two hold, as for a condition inside a report, the later one is the mood.
MOODS = ("stated", "reported", "supposed", "asked", "denied")
STATED, REPORTED, SUPPOSED, ASKED, DENIED = range(len(MOODS))

_QUOTATION = re.compile('[“「][^”」\n]*[”」]?|"[^"\n]*"')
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
    spoken = _spoken(words)
    scopes = _Scopes(words, words.follows(spoken) & ~spoken)
    hearsay = words.listed("hearsay") & ~words.follows(words.tagged("VERB ADJ PART DET CLF"))
    hearsay |= words.listed("according") & scopes.stretch
    hearsay |= words.listed("view") & scopes.since(words.listed("locative"), scopes.stretch)
    mood = np.where(spoken | scopes.since(hearsay, scopes.section), REPORTED, STATED)
    mood[_supposed(scopes)] = SUPPOSED
    mood[_asked(scopes)] = ASKED
    return mood


def _spoken(words: Words) -> Bools:
    """Inside quotation marks, even those of an earlier sentence, that hold more than a term."""
    text, start = words.batch.text.string, words.batch.start
    spans = [found.span() for found in _QUOTATION.finditer(text) if _SPOKEN.search(found[0])]
    return np.array(spans, np.int64).ravel().searchsorted(start, "right") % 2 == 1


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
    # 明天下雨，比赛就会取消。
    bare = (
        listed("thereupon") & words.precedes(listed("would")) & ~since(listed("because"), section)
    )
    cue |= until(late | legal | bare, section) | around(listed("if_so") & closes, stretch)
    # 要是便宜就好了，可惜太贵。
    turn = listed("but") & stretch & since(result & since(cue, section), section)
    return since(cue, section | turn)


def _asked(scopes: _Scopes) -> Bools:
    words, stretch, section = scopes.words, scopes.stretch, scopes.section
    listed, since, until, around = words.listed, scopes.since, scopes.until, scopes.around
    mark = words.ending("question_mark") | words.begin_like("question_mark")
    mark |= listed("question_particle") & words.tagged("PART")
    asked, in_question = around(mark, stretch), until(mark, section)
    asked |= in_question & since(around(listed("question_word whether"), stretch), section)
    # …，对吗？ and …，还是…？ ask about what went before.
    tag = ~around(~listed("question_tag question_particle") & ~words.tagged("PUNCT"), stretch)
    asked |= until(asked & stretch & (tag | listed("or_and")) & ~words.tagged("PUNCT"), section)
    return asked | (since(listed("whether"), stretch) & ~since(listed("if"), stretch))
