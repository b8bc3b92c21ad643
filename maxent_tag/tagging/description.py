"""A model file in words, for `info`."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from maxent_tag.core.accounts import Summary
from maxent_tag.corpus.files import FilePath
from maxent_tag.corpus.printable import printable
from maxent_tag.model import store
from maxent_tag.model.model import Model


def describe_model(path: FilePath | None) -> str:
    model, file = store.load(path), Path(store.locate(path))
    lines = [f"file: {file}", f"size: {file.stat().st_size / 1e6:.1f} MB"]
    if isinstance(model, Model):
        lines += [
            f"layers: {', '.join(model.layers)}",
            f"scheme: {model.scheme}",
            f"tagset: {model.tagset}",
            f"lexicon: {model.lexicon.index.size:,} words",
            f"folding: {len(model.folding.pairs):,} pairs of characters",
            _wrapped(f"rules: {' '.join(model.rules)}"),
        ]
        summaries = [one for layer in model.layers.values() for one in layer.summaries()]
    else:
        lines.append(f"layers: {model.kind}")
        summaries = model.summaries()
    for summary in summaries:
        lines += ["", *_lines(summary)]
    return "\n".join(printable(row) for line in lines for row in line.split("\n"))


def _lines(summary: Summary) -> Iterator[str]:
    yield f"{summary.name}: {summary.weights:,} weights"
    if summary.labels:
        yield _wrapped(f"  labels ({len(summary.labels)}): {' '.join(summary.labels)}")
    settings = ", ".join(f"{name} {value}" for name, value in summary.training.items())
    yield _wrapped(f"  training: {settings}")
    if summary.templates:
        yield f"  templates ({len(summary.templates)}):"
        yield from (f"    {template}" for template in summary.templates)
    if summary.strongest:
        yield "  strongest features:"
        yield from (f"    {size:+8.3f}  {label}  {name}" for name, label, size in summary.strongest)


def _wrapped(line: str) -> str:
    return textwrap.fill(line, 100, subsequent_indent="    ", break_on_hyphens=False)
