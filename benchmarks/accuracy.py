"""Train with default settings on public corpora, and score the models.

Usage: python benchmarks/accuracy.py DATA [--only NAME ...] [--split dev]
Tune with --split dev. People's Daily has no dev set, so the last tenth of train stands in.
Exits with 1 if a target is missed.
"""

import argparse
import gzip
import json
import sys
import tempfile
from pathlib import Path

from measuring import PRODUCT, TREEBANK, Cost, Targets, cost, output

MINUTES = 10
UDEVAL_NAMES = {"words": "Words", "pos": "UPOS", "uas": "UAS", "las": "LAS"}


class Bench(Targets):
    def __init__(self, data: Path, split: str, scratch: Path) -> None:
        self.data, self.split, self.scratch = data, split, scratch
        self.model = scratch / "model"

    def train(self, corpus: Path, *options: object) -> Cost:
        return cost([*PRODUCT, "train", corpus, "-o", self.model, *options])

    def scores(self, gold: Path, *options: str) -> dict[str, float]:
        return json.loads(output([*PRODUCT, "eval", gold, "-m", self.model, "--json", *options]))

    def check_scores(self, name: str, scores: dict[str, float], **least: float) -> None:
        for score, low in least.items():
            self.check(f"{name}: {score}", scores[score], low)

    def check_cost(self, name: str, spent: Cost, gigabytes: float) -> None:
        self.check(f"{name}: minutes to train", spent.seconds / 60, high=MINUTES)
        self.check(f"{name}: GB", spent.megabytes / 1024, high=gigabytes)


def gsdsimp(bench: Bench) -> None:
    train, gold = (bench.data / TREEBANK.format(part) for part in ("train", bench.split))
    spent = bench.train(train, "--lexicon", bench.data / "lexicon/jieba-dict.txt.gz")
    bench.check_cost("GSDSimp and lexicon", spent, gigabytes=4)
    raw = bench.scores(gold, "--raw")
    bench.check_scores("GSDSimp, raw text", raw, words=95, pos=0, uas=0, las=63, role=0)
    bench.check_scores("GSDSimp, gold words", bench.scores(gold), pos=92.3, uas=0, las=69, role=0)
    official = udeval_scores(bench, gold)
    gap = max(abs(raw[name] - official[name]) for name in UDEVAL_NAMES)
    bench.check("GSDSimp, raw text: furthest from udeval", gap, high=0.01)


def treebank_alone(bench: Bench) -> None:
    """What the lexicon and the silver corpus are measured against."""
    bench.train(bench.data / TREEBANK.format("train"))
    golds = {"GSDSimp": TREEBANK.format(bench.split), "CFL": "ud/zh_cfl-ud-test.conllu.gz"}
    for name in golds if bench.split == "test" else ["GSDSimp"]:
        raw = bench.scores(bench.data / golds[name], "--raw")
        bench.check_scores(f"no lexicon, {name}, raw text", raw, **dict.fromkeys(raw, 0))


def udeval_scores(bench: Bench, gold: Path) -> dict[str, float]:
    from udtools import udeval

    plain, text, predicted = (bench.scratch / name for name in ("gold", "text", "predicted"))
    plain.write_bytes(gzip.decompress(gold.read_bytes()))
    lines = plain.read_text("utf-8").splitlines(keepends=True)
    text.write_text("".join(line[9:] for line in lines if line.startswith("# text = ")), "utf-8")
    cost([*PRODUCT, "tag", text, "-m", bench.model, "--no-split", "-f", "conllu", "-o", predicted])
    found = udeval.evaluate(*(udeval.load_conllu_file(str(path)) for path in (plain, predicted)))
    return {ours: 100 * found[theirs].f1 for ours, theirs in UDEVAL_NAMES.items()}


def optimisers(bench: Bench) -> None:
    train, gold = (bench.data / TREEBANK.format(part) for part in ("train", bench.split))
    least = 91.4
    for algorithm in ("lbfgs", "iis", "gis", "adagrad"):
        spent = bench.train(train, "--layers", "pos", "--algorithm", algorithm)
        score = bench.scores(gold)["pos"]
        what = f"GSDSimp, pos alone, {algorithm} ({spent.seconds:.0f} s): pos"
        bench.check(what, score, 0 if algorithm == "adagrad" else least)
        if algorithm == "lbfgs":
            least = round(score - 0.5, 2)


def peoples_daily(bench: Bench) -> None:
    train, gold = (bench.data / f"classic/peoples-daily-{p}.txt.gz" for p in ("train", "test"))
    if bench.split == "dev":
        lines = gzip.decompress(train.read_bytes()).splitlines(keepends=True)
        train, gold = bench.scratch / "train", bench.scratch / "dev"
        train.write_bytes(b"".join(lines[: -len(lines) // 10]))
        gold.write_bytes(b"".join(lines[-len(lines) // 10 :]))
    bench.check_cost("People's Daily", bench.train(train), gigabytes=6)
    bench.check_scores("People's Daily, gold words", bench.scores(gold), pos=96)
    bench.check_scores("People's Daily, raw text", bench.scores(gold, "--raw"), words=0, pos=0)
    if bench.split == "test":
        pku = bench.scores(bench.data / "classic/sighan-pku-gold.gbk.txt.gz", "--encoding", "gbk")
        bench.check_scores("SIGHAN PKU", pku, words=93.5)


def english(bench: Bench) -> None:
    train, gold = (bench.data / f"ud/en_ewt-ud-{part}.conllu.gz" for part in ("train", bench.split))
    spent = bench.train(train)
    bench.check(f"EWT ({spent.megabytes / 1024:.1f} GB): minutes to train", spent.seconds / 60)
    bench.check_scores("EWT, gold words", bench.scores(gold), pos=94.7, uas=0, las=81.2)
    bench.check_scores("EWT, raw text", bench.scores(gold, "--raw"), words=0, pos=0, las=0)


def adapting(bench: Bench) -> None:
    """Always on dev, which the bundled model was not trained on."""
    dev, root = bench.data / TREEBANK.format("dev"), Path(__file__).parent.parent
    schemes = {"benchmarks/checks/corrected.txt": "school", "corpora/sample-train.conllu": "ud"}
    for path, scheme in schemes.items():
        corpus = root / path
        bench.train(corpus, "--init", "bundled")
        options = "--raw", "--scheme", scheme
        before = json.loads(output([*PRODUCT, "eval", dev, "--json", *options]))
        learnt, after = bench.scores(corpus, *options), bench.scores(dev, *options)
        for scores in (before, learnt):
            scores.pop("crossing", None)  # a count of faults, not a score
        bench.check(f"--init, {corpus.name}: its own lowest score", min(learnt.values()), 98)
        loss = max(before[name] - after[name] for name in before)
        bench.check(f"--init, {corpus.name}: largest loss on dev", loss, high=0.3)


def main() -> None:
    every = gsdsimp, treebank_alone, optimisers, peoples_daily, english, adapting
    checks = {check.__name__: check for check in every}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=checks, default=list(checks))
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.data, arguments.split, Path(scratch))
        for name in arguments.only:
            checks[name](bench)
    sys.exit(bench.missed)


if __name__ == "__main__":
    main()
