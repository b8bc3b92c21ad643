import numpy as np
from carrying import Example, fit, read_labels


def test_the_fit_matches_the_share_of_times_that_a_feature_is_right():
    cases = [Example(number, [[], ["near"]], int(number % 4 > 0)) for number in range(40)]
    assert np.isclose(fit(cases, l2=1e-6)["near"], np.log(3), atol=0.01)


def test_the_labels_are_well_formed():
    answers = {answer.split()[0] for answer in read_labels().values()}
    assert answers == {"none", "subject", "owner"}
