"""Score the default output's words on Peking University's standard, beside jieba.

    python benchmarks/school_words.py DATA [-m MODEL] [--split dev|test] [--lines N]

test is the SIGHAN 2005 PKU test set. dev, for tuning, is the last tenth of People's Daily train.
The standards differ in what a word is, so the script also counts the words that cross a gold word:
they overlap it, and neither is inside the other. Those are wrong under any standard.
"""

import argparse
from pathlib import Path

import jieba

from maxent_tag import Tagger
from maxent_tag.corpus.files import read_lines
from maxent_tag.evaluation.alignment import Spans, align, crossings_per_thousand
from maxent_tag.evaluation.labels import UNMATCHED


def gold_lines(data: Path, split: str) -> list[list[str]]:
    if split == "test":
        lines = read_lines(data / "classic/sighan-pku-gold.gbk.txt.gz", "gb18030")
        return [words for line in lines if (words := line.split())]
    tagged = list(read_lines(data / "classic/peoples-daily-train.txt.gz"))
    last_tenth = filter(str.strip, tagged[-len(tagged) // 10 :])
    return [[item.rpartition("/")[0] for item in line.split()] for line in last_tenth]


def scores(gold: list[str], predicted: list[str]) -> tuple[float, float]:
    """Word F1, and the words in a thousand that cross a gold word."""
    ours, theirs = Spans.of_words(gold), Spans.of_words(predicted)
    right = int((align(ours, theirs) != UNMATCHED).sum())
    return 200 * right / (len(gold) + len(predicted)), crossings_per_thousand(ours, theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-m", "--model")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--lines", type=int, help="score only the first so many")
    arguments = parser.parse_args()
    lines = gold_lines(arguments.data, arguments.split)[: arguments.lines]
    gold, texts = [word for line in lines for word in line], ["".join(line) for line in lines]
    cuts = {}
    for scheme in ("school", "ud"):
        tagged = Tagger.load(arguments.model, layers="words", scheme=scheme).tag_many(texts)
        cuts[f"maxent-tag, {scheme}"] = [word.text for text in tagged for word in text.words]
    cuts["jieba"] = [word for text in texts for word in jieba.cut(text)]
    print(f"{'':20}{'word F1':>8}{'crossing in 1,000':>19}")
    for name, words in cuts.items():
        print("{:20}{:8.2f}{:19.2f}".format(name, *scores(gold, words)))


if __name__ == "__main__":
    main()
