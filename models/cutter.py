"""The bundled model's words layer, from the files that build.py prepares."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from constructions import constructions, read_patterns
from marking import teachers_marks
from phrase_edges import usual_cuts, with_cuts
from rare_words import joined, mixed_words, with_rare_words
from renaming import with_new_people

from maxent_tag.conversion.corpora import converted
from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.features.folding import Folding, read_character_pairs
from maxent_tag.layers.cutter import Cutter
from maxent_tag.learning.cutter import fit_cutter
from maxent_tag.learning.gold import gather
from maxent_tag.learning.strings import Sources
from maxent_tag.learning.text import school_headwords
from maxent_tag.pretokenizer.word_lists import WordList, read_word_list

NEW_PEOPLE, CONSTRUCTIONS, BESIDE_NAMES = 50_000, 16_000, 8000
# Steps added to every gap's score, chosen on the development sets. The invented names and the
# converter's joins leave the fitted model a little too slow to cut.
LEANING = 2
# What a storyteller puts after a name. jieba lists many such pairs as names: 宋江便, 郭靖笑.
_AFTER_A_NAME, _FEWEST_AFTER = "笑见听忙便问叹怒喝亦", 2


def bundled_cutter(data: Path, files: dict, rules: Sequence[str], trainer: Trainer) -> Cutter:
    """files: what `prepare` gives. rules: the model's."""
    folding = Folding(read_character_pairs(files["fold"], "utf-8"))
    listed, whole = (read_word_list(files[name], "utf-8") for name in ("lexicon", "headwords"))
    patterned = constructions(CONSTRUCTIONS, seed=1)
    patterned += islice(read_patterns(seed=1).sentences("beside_name"), BESIDE_NAMES)
    headwords = school_headwords(folding, listed, whole)
    mixed = mixed_words(data / "lexicon/cc-cedict.txt.gz")
    read = {
        path: [joined(sentence, mixed) for sentence in read_corpus(path)]
        for path in dict.fromkeys(files["corpora"])
    }
    real = [sentence for corpus in read.values() for sentence in corpus]
    marked = teachers_marks([sentence.text() for sentence in real])
    cuts = usual_cuts(real, {number: marks for number, (marks, _) in marked.items()})
    read = {path: [with_cuts(one, cuts) for one in corpus] for path, corpus in read.items()}
    real = [sentence for corpus in read.values() for sentence in corpus]
    corpora = [
        *(read[path] for path in files["corpora"]),
        [with_cuts(joined(one, ()), cuts) for one in converted(patterned, headwords)],
        with_new_people(real, NEW_PEOPLE),
        list(with_rare_words(real, mixed)),
    ]
    gold = gather(corpora, folding, xpos=False, refine=False)
    del corpora, read, real
    listed = without_run_on_names(listed, set(whole.words))
    more = [*mixed], [1] * len(mixed), ["NOUN"] * len(mixed)
    whole = WordList(*(old + new for old, new in zip(whole, more, strict=True)))
    return leaning(fit_cutter(gold, rules, Sources(folding.pairs, listed, whole), trainer), LEANING)


def without_run_on_names(listed: WordList, headwords: Collection[str]) -> WordList:
    """A name that is listed with verbs after it takes the place of all its longer forms."""
    longer = defaultdict(list)
    for word, frequency, tag in zip(*listed, strict=True):
        if tag == "nr" and len(word) > 2 and word not in headwords:
            longer[word[:-1]].append((word, frequency))
    names, dropped = Counter(), set()
    for name, forms in longer.items():
        if sum(word[-1] in _AFTER_A_NAME for word, _ in forms) >= _FEWEST_AFTER:
            dropped.update(word for word, _ in forms)
            names[name] = sum(frequency for _, frequency in forms)
    kept = [entry for entry in zip(*listed, strict=True) if entry[0] not in dropped]
    kept += [(name, frequency, "nr") for name, frequency in names.items()]
    return WordList(*map(list, zip(*kept, strict=True)))


def leaning(cutter: Cutter, steps: int) -> Cutter:
    """Every gap has one feature of the first template, so its weights can carry a constant."""
    weights = cutter.weights.astype(np.int16)
    weights[: cutter.conjunctions.sizes[0]] += steps
    return replace(cutter, weights=weights.clip(-127, 127).astype(np.int8))
