"""The kinds of layer that a model may hold, in the order that they run."""

from collections import UserDict
from collections.abc import Container
from importlib import import_module
from typing import Any

from maxent_tag.layers.base import Layer


class Kinds(UserDict[str, Any]):
    """Classes by the name of their layer. One that is itself named is imported when first used."""

    def __getitem__(self, name: str) -> type[Layer]:
        if isinstance(kind := self.data[name], str):
            return getattr(import_module(f"maxent_tag.layers.{name}"), kind)
        return kind

    def among(self, names: Container[str]) -> "Kinds":
        return Kinds({name: kind for name, kind in self.data.items() if name in names})


LAYERS = Kinds(
    words="WordsLayer",
    pos="PosLayer",
    names="NamesLayer",
    syntax="SyntaxLayer",
    constituents="ConstituentsLayer",
    role="RoleLayer",
)
