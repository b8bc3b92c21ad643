"""Chinese words, parts of speech and sentence roles from maximum-entropy models."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from maxent_tag import information
    from maxent_tag.classifiers.estimator import MaxEnt
    from maxent_tag.classifiers.predictions import Prediction
    from maxent_tag.errors import DataError, MaxentTagError, ModelError, SettingError
    from maxent_tag.evaluation.files import evaluate
    from maxent_tag.evaluation.report import Report
    from maxent_tag.learning.training import train
    from maxent_tag.study.api import count, discover, find, keywords
    from maxent_tag.tagging.results import Constituent, Name, TaggedText, Triple, Word
    from maxent_tag.tagging.tagger import Tagger

__all__ = [
    "Constituent",
    "DataError",
    "MaxEnt",
    "MaxentTagError",
    "ModelError",
    "Name",
    "Prediction",
    "Report",
    "SettingError",
    "TaggedText",
    "Tagger",
    "Triple",
    "Word",
    "count",
    "discover",
    "evaluate",
    "find",
    "information",
    "keywords",
    "train",
]

# Each name is imported when it is first used, so that a command pays only for what it needs.
_HOMES = {
    "classifiers.estimator": ("MaxEnt",),
    "errors": ("DataError", "MaxentTagError", "ModelError", "SettingError"),
    "evaluation.files": ("evaluate",),
    "evaluation.report": ("Report",),
    "classifiers.predictions": ("Prediction",),
    "tagging.results": ("Constituent", "Name", "TaggedText", "Triple", "Word"),
    "tagging.tagger": ("Tagger",),
    "learning.training": ("train",),
    "study.api": ("count", "discover", "find", "keywords"),
}


def __getattr__(name: str) -> Any:
    if name == "information":
        return import_module("maxent_tag.information")
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"maxent_tag.{module}"), name)
    raise AttributeError(f"module 'maxent_tag' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
