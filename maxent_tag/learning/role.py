"""Fitting the role layer."""

import numpy as np

from maxent_tag.arrays import Ints
from maxent_tag.corpus.batch import ROOT, Batch
from maxent_tag.corpus.phrases import is_marked
from maxent_tag.corpus.sentence import ROLES
from maxent_tag.features import defaults, phrase_templates
from maxent_tag.features.edges import EdgeFrame
from maxent_tag.features.frame import Frame
from maxent_tag.features.phrases import PhraseFrame
from maxent_tag.features.tags import TagFrame
from maxent_tag.features.trees import RelationFrame
from maxent_tag.grammar.masks import ATTRIBUTE, NONE
from maxent_tag.layers.role import OF_PHRASE, RoleLayer
from maxent_tag.learning.constituents import marked_phrases
from maxent_tag.learning.settings import TrainingSettings
from maxent_tag.learning.tables import Learner, label_examples


def fit_role(
    settings: TrainingSettings,
    parse: TagFrame | RelationFrame,
    start: RoleLayer | None,
    *,
    phrases: bool,
) -> RoleLayer:
    """phrases: the model has some. The layer sees them if most sentences with roles are marked."""
    batch, has_tree = settings.gold.batch, isinstance(parse, RelationFrame)
    assert batch.role
    answers, marked = batch.role.ids_in(ROLES), is_marked(batch).take(batch.sentence)
    need = "syntax" if has_tree else "pos"
    if start:
        (need,) = start.needs
    elif phrases and marked[answers >= 0].mean() > 0.5:
        need = "constituents"
    frame: Frame = parse
    texts = defaults.ROLE + (defaults.ROLE_WITH_TREE if has_tree else defaults.ROLE_WITHOUT_TREE)
    if need == "constituents":
        assert isinstance(parse, RelationFrame)
        frame, texts = marked_phrases(batch, EdgeFrame(parse)), phrase_templates.ROLE_IN_PHRASE
        answers = np.where(marked, answers if start else _agreeing(batch, frame, answers), -1)
    examples, old = label_examples(batch, frame.rows(), answers), start.table if start else None
    learner = Learner(settings.trainer, "role", examples, texts, settings.plan("role"), old, ROLES)
    return RoleLayer(learner.fit(), (need,))


def _agreeing(batch: Batch, frame: PhraseFrame, roles: Ints) -> Ints:
    """The roles, but -1 in the phrases that they or their tree disagree with.

    A tree makes a predicate of a title's last word. It has no role here, and the rest modify it.
    """
    phrase, wanted = frame.of_word, OF_PHRASE.take(frame.phrases.role.ids)
    is_title = ((wanted == NONE) & (frame.sizes > 1)).take(phrase)
    roles = np.where(is_title & (roles >= 0) & (roles != NONE), ATTRIBUTE, roles)
    (content,) = (is_title & (roles == ATTRIBUTE)).nonzero()
    roles[content[np.diff(phrase[content], append=-1) != 0]] = NONE
    agrees = np.bincount(phrase, roles == wanted.take(phrase)) > 0
    if batch.head is not None:
        tops = np.bincount(phrase, (batch.head == ROOT) | (phrase.take(batch.head) != phrase))
        agrees &= (tops <= 2) | (wanted == NONE)
    return np.where(agrees.take(phrase), roles, -1)
