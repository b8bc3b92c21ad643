"""Segmented text: a sentence a line, with whitespace between the words and no tags."""

from sys import intern

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.interleaving import tagged_lines
from maxent_tag.corpus.sentence import NumberedLines, Sentence
from maxent_tag.corpus.spacing import infer_spaces


def parse(lines: NumberedLines) -> list[Sentence]:
    sentences = [
        Sentence(list(map(intern, words)), [], line=number)
        for number, line in lines
        if (words := line.split())
    ]
    infer_spaces(sentences)
    return sentences


def write(batch: Batch) -> str:
    return tagged_lines(batch)
