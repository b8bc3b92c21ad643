"""Other tools, each doing what speed.py has maxent-tag do: as a whole process, or in a loop.

Usage: python benchmarks/peers.py PEER FILE...
"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path


def lines(path: str) -> list[str]:
    return Path(path).read_text("utf-8").splitlines()


def loop(call: Callable[[str], object], text: str) -> None:
    """Print the CPU seconds of a call for each line, once the tool is warm."""
    sentences = lines(text)
    call(sentences[-1])
    started = time.process_time()
    for sentence in sentences:
        call(sentence)
    print(time.process_time() - started)


def tag_loop(text: str) -> None:
    from maxent_tag import Tagger

    tagger = Tagger.load()
    loop(lambda line: tagger.tag(line).constituents, text)


def cut_loop(text: str) -> None:
    from maxent_tag import Tagger

    loop(Tagger.load().cut, text)


def udpipe_loop(text: str, model_path: str) -> None:
    from ufal.udpipe import Model, Pipeline

    model, default = Model.load(model_path), Pipeline.DEFAULT
    loop(Pipeline(model, "tokenizer=presegmented", default, default, "conllu").process, text)


def jieba_loop(text: str) -> None:
    from jieba import lcut

    loop(lcut, text)


def udpipe(text: str, model_path: str) -> None:
    from ufal.udpipe import Model, Pipeline

    model, default = Model.load(model_path), Pipeline.DEFAULT
    run = Pipeline(model, "tokenizer=presegmented", default, default, "conllu")
    print(run.process("\n".join(lines(text))))


def spacy(text: str) -> None:
    from spacy import load

    for sentence in load("zh_core_web_sm", exclude=["ner"]).pipe(lines(text)):
        print(" ".join(f"{word.text}/{word.pos_}/{word.dep_}" for word in sentence))


def jieba_cut(text: str) -> None:
    from jieba import cut

    for line in lines(text):
        print(" ".join(cut(line)))


def jieba_posseg(text: str) -> None:
    from jieba.posseg import cut

    for line in lines(text):
        print(" ".join(map("/".join, cut(line))))


def rjieba(text: str) -> None:
    from rjieba import tag

    for line in lines(text):
        print(" ".join(map("/".join, tag(line))))


def crfsuite(training: str, test: str) -> None:
    """Train a UPOS tagger on one CoNLL-U file, and print its accuracy on another."""
    from pycrfsuite import Tagger, Trainer

    trainer, tagger = Trainer(verbose=False), Tagger()
    trainer.set_params({"c2": 0.1, "max_iterations": 100})
    for words, tags in tagged_sentences(training):
        trainer.append(word_features(words), tags)
    with tempfile.TemporaryDirectory() as scratch:
        trainer.train(f"{scratch}/model")
        tagger.open(f"{scratch}/model")
        right = [
            found == tag
            for words, tags in tagged_sentences(test)
            for found, tag in zip(tagger.tag(word_features(words)), tags, strict=True)
        ]
    print(100 * sum(right) / len(right))


def tagged_sentences(path: str) -> Iterator[tuple[list[str], list[str]]]:
    for block in Path(path).read_text("utf-8").strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        yield [row[1] for row in rows], [row[3] for row in rows]


def word_features(words: list[str]) -> list[list[str]]:
    padded, features = ["^", "^", *words, "$", "$"], []
    for place, word in enumerate(words):
        before, after = padded[place + 1], padded[place + 3]
        values = [*padded[place : place + 5], f"{before} {word}", f"{word} {after}"]
        values += [word[:1], word[:2], word[-1:], word[-2:], before[-1], after[0]]
        values += [len(word), (word[0].isdigit(), word.isascii())]
        features.append([f"{number}={value}" for number, value in enumerate(values)])
    return features


if __name__ == "__main__":
    peers = (udpipe, spacy, jieba_cut, jieba_posseg, rjieba, crfsuite)
    loops = (tag_loop, cut_loop, udpipe_loop, jieba_loop)
    {peer.__name__: peer for peer in (*peers, *loops)}[sys.argv[1]](*sys.argv[2:])
