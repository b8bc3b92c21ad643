"""Score the bundled model on everything in checks/, and fail if a percentage is under its floor.

    python benchmarks/floors.py

To see the misses, run everyday.py, reading.py or clauses.py --errors.
"""

import sys
from statistics import fmean

import clauses
import everyday
import moods
import reading
from measuring import Targets

from maxent_tag import Tagger

# Just under the measured figures, since machines may break a near tie differently.
# Raise a floor when its figure rises.
FLOORS = {
    "everyday roles, tuning": 99.3,
    "everyday roles, held-out": 99.3,
    "whole analyses, tuning": 99.0,
    "whole analyses, held-out": 98.0,
    "constructions, tuning": 97.0,
    "constructions, held-out": 93.0,
    "triple precision, tuning": 90.5,
    "triple recall, tuning": 91.3,
    "triple precision, held-out": 91.0,
    "triple recall, held-out": 92.0,
    "moods, tuning": 93.0,
    "moods, held-out": 93.0,
}


def whole_analyses(tagger: Tagger, name: str) -> float:
    checks = reading.read_checks(reading.CHECKS.with_name(name))
    analyses = tagger.tag_many(sentence for _, sentence, _ in checks)
    return 100 * fmean(
        reading.passes(format, tagged, expected.split())
        for (format, _, expected), tagged in zip(checks, analyses, strict=True)
    )


def figures() -> dict[str, float]:
    tagger, triples = Tagger.load(), clauses.scores()
    roles = everyday.score(tagger, [*everyday.read_checks(everyday.CHECKS)], lambda *_, **__: None)
    return {
        "everyday roles, tuning": roles["odd"],
        "everyday roles, held-out": roles["even"],
        "whole analyses, tuning": whole_analyses(tagger, "reading.tsv"),
        "whole analyses, held-out": whole_analyses(tagger, "reading-held-out.tsv"),
        "constructions, tuning": whole_analyses(tagger, "constructions.tsv"),
        "constructions, held-out": whole_analyses(tagger, "constructions-held-out.tsv"),
        "triple precision, tuning": triples["open"]["all"].precision,
        "triple recall, tuning": triples["open"]["all"].recall,
        "triple precision, held-out": triples["held-out"]["all"].precision,
        "triple recall, held-out": triples["held-out"]["all"].recall,
        "moods, tuning": moods.accuracy(moods.outcomes(moods.SETS["open"])),
        "moods, held-out": moods.accuracy(moods.outcomes(moods.SETS["held-out"])),
    }


def main() -> None:
    targets = Targets()
    for name, figure in figures().items():
        targets.check(name, figure, low=FLOORS[name])
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()
