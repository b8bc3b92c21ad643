"""The `solve` command."""

import click

from maxent_tag.cli import options
from maxent_tag.corpus.files import check_outputs
from maxent_tag.information.answer import solve_file
from maxent_tag.output import solution
from maxent_tag.plots import canvas
from maxent_tag.plots.solution import plot as draw


@click.command("solve")
@click.argument("problem", type=options.FILE)
@options.base
@options.encoding
@options.json
@options.plot
def command(problem: str, base: float, encoding: str, as_json: bool, plot: str | None) -> None:
    """Find the distribution of greatest entropy under constraints.

    \b
    PROBLEM is a TOML file such as:
      constraints = ["p(coin=heads | x > 1) = 1/3", "E[x] = 2"]
      [variables]
      coin = ["heads", "tails"]
      x = {from = 0, to = inf}

    \b
    Example:
      maxent-tag solve corpora/xuexi.toml --plot xuexi.png
    """
    check_outputs(["-", plot], [problem])
    if plot:
        canvas.check(plot)
    answer = solve_file(problem, base, encoding)
    click.echo(solution.as_json(answer) if as_json else solution.describe(answer, base), nl=as_json)
    if plot:
        draw(answer, plot)
