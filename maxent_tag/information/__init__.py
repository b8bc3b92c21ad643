"""Entropy and its relatives, and the distribution of greatest entropy under constraints."""

from maxent_tag.information.measures import (
    conditional_entropy,
    entropy,
    jensen_shannon,
    joint_entropy,
    mutual_information,
    relative_entropy,
    self_information,
)
from maxent_tag.information.solutions import Density, Distribution
from maxent_tag.information.solver import solve, solve_density

__all__ = [
    "Density",
    "Distribution",
    "conditional_entropy",
    "entropy",
    "jensen_shannon",
    "joint_entropy",
    "mutual_information",
    "relative_entropy",
    "self_information",
    "solve",
    "solve_density",
]
