"""The kinds of layer that a model may hold, in the order that they run."""

from maxent_tag.layers.base import Layer
from maxent_tag.layers.constituents import ConstituentsLayer
from maxent_tag.layers.names import NamesLayer
from maxent_tag.layers.pos import PosLayer
from maxent_tag.layers.role import RoleLayer
from maxent_tag.layers.syntax import SyntaxLayer
from maxent_tag.layers.words import WordsLayer

LAYERS: dict[str, type[Layer]] = {
    kind.name: kind
    for kind in (WordsLayer, PosLayer, NamesLayer, SyntaxLayer, ConstituentsLayer, RoleLayer)
}
