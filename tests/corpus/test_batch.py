import numpy as np

from maxent_tag.corpus.batch import Batch, Labels
from maxent_tag.corpus.sentence import Sentence


def test_a_changed_batch_works_out_its_layout_again_and_leaves_the_old_one_alone():
    old = Batch.from_sentences([Sentence([*"我们学习"], [""] * 4)])
    assert old.position.tolist() == [0, 1, 2, 3]
    tagged = old.changed(pos=Labels.from_strings("XXXX"))
    cut = tagged.changed(lengths=np.array([2, 2]), line=np.zeros(2, int))
    assert (cut.position.tolist(), cut.pos.strings()) == ([0, 1, 0, 1], ["X"] * 4)
    assert (old.position.tolist(), old.pos, cut.bare().pos) == ([0, 1, 2, 3], None, None)
