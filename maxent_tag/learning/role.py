"""Fitting the role layer."""

from maxent_tag.corpus.sentence import ROLES
from maxent_tag.features import defaults
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame
from maxent_tag.layers.role import RoleLayer
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.tables import Learner, label_examples


def fit_role(
    settings: TrainingSettings, frame: TagFrame | RelationFrame, start: RoleLayer | None
) -> RoleLayer:
    batch, has_tree = settings.gold.batch, isinstance(frame, RelationFrame)
    assert batch.role
    answers = batch.role.ids_in(ROLES)
    learner = Learner(
        settings.trainer,
        "role",
        label_examples(batch, frame.rows(), answers),
        defaults.ROLE + (defaults.ROLE_WITH_TREE if has_tree else defaults.ROLE_WITHOUT_TREE),
        settings.plan("role"),
        start.table if start else None,
        ROLES,
    )
    return RoleLayer(learner.fit(), start.needs if start else ("syntax" if has_tree else "pos",))
