import json

import pytest


@pytest.fixture
def rows(cli):
    """What a command prints with --json."""

    def run(*arguments, input=None):
        result = cli(*arguments, "--json", input=input)
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.split("\n")[:-1]]

    return run


@pytest.fixture
def conllu():
    """CoNLL-U from sentences whose words are written form:UPOS:head:relation[:MISC]."""

    def row(number, item):
        form, pos, head, relation, *misc = item.split(":")
        misc = "|".join([*misc, "SpaceAfter=No"])
        return f"{number}\t{form}\t_\t{pos}\t_\t_\t{head}\t{relation}\t_\t{misc}\n"

    return lambda *sentences: "".join(
        "".join(row(*pair) for pair in enumerate(sentence.split(), 1)) + "\n"
        for sentence in sentences
    )
