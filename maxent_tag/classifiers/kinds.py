"""The kinds of classifier that a model file may hold."""

from typing import TypeAlias

from maxent_tag.classifiers.column_model import ColumnModel
from maxent_tag.classifiers.event_model import EventModel

Classifier: TypeAlias = ColumnModel | EventModel
CLASSIFIERS: dict[str, type[Classifier]] = {"columns": ColumnModel, "events": EventModel}
