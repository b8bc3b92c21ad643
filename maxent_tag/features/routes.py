"""Reading many attributes at the ends of many paths in a few calls, as one sentence needs."""

import numpy as np

from maxent_tag.arrays import Keys
from maxent_tag.features.frame import NOTHING, Path, Places, Rows


class Routes:
    """A plan for what `Rows.gather` reads, for rows of one kind.

    It follows all paths of a length at once, and then reads all attributes at once. That copies
    the frame's columns, so it pays only where the frame is small.
    """

    def __init__(self, places: Places, kind: type[Rows]) -> None:
        terms = [(path, name) for path, names in places for name in names]
        self._own = [(row, name) for row, (path, name) in enumerate(terms) if path is None]
        framed = [(path, name) for path, name in terms if path is not None]
        paths = {(), *(path[:size] for path, _ in framed for size in range(len(path) + 1))}
        self._starts = sorted(path[0] for path in paths if len(path) == 1 and hasattr(kind, *path))
        order: list[Path] = [(), *((name,) for name in self._starts)]
        self._links = sorted({path[-1] for path in paths.difference(order)})
        self._levels = []
        while level := sorted(path for path in paths.difference(order) if path[:-1] in order):
            before = np.array([order.index(path[:-1]) for path in level])
            links = np.array([[self._links.index(path[-1])] for path in level])
            self._levels.append((slice(len(order), len(order) + len(level)), links, before))
            order += level
        self._names = sorted({name for _, name in framed})
        # The rows' own attributes are read from anywhere, and then written over.
        self._paths = np.array([order.index(path or ()) for path, _ in terms], np.intp)
        columns = [0 if path is None else self._names.index(name) for path, name in terms]
        self._columns, self._count = np.array(columns, np.intp)[:, None], len(order)

    def gather(self, rows: Rows, out: Keys) -> None:
        frame, reached = rows.frame, np.empty((self._count, len(rows)), np.intp)
        reached[0] = rows.items
        for row, name in enumerate(self._starts, 1):
            reached[row] = getattr(rows, name)
        # A place outside lands at the end of the column before, and all columns end alike.
        stride = np.intp(len(frame.batch) - NOTHING)
        if self._links:
            links = frame.joined(self._links)
            for level, link, before in self._levels:
                links.take(reached.take(before, 0) + link * stride, None, reached[level], "wrap")
        if self._names:
            places = reached.take(self._paths, 0) + self._columns * stride
            frame.joined(self._names).take(places, None, out, "wrap")
        for row, name in self._own:
            out[row] = getattr(rows, name).values
