"""Placing the picture's boxes: each group of connected files by itself, flowing from left to right."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import mean

Edge = tuple[str, str]


def grid_places(edges: list[Edge], most: int) -> dict[str, tuple[int, float]]:
    """The column and row of up to so many nodes. The largest groups come first."""
    places: dict[str, tuple[int, float]] = {}
    top = 0.0
    for group in sorted(_groups(edges), key=lambda group: -len(group)):
        shown = group[: most - len(places)]
        if len(shown) < 2:
            break
        own = [(source, target) for source, target in edges if source in shown and target in shown]
        columns = _ordered(_columns(shown, own), own)
        height = max(map(len, columns))
        for number, column in enumerate(columns):
            places |= {node: (number, top + (height - len(column)) / 2 + row) for row, node in enumerate(column)}
        top += height + 0.25
    return places


def _groups(edges: list[Edge]) -> Iterator[list[str]]:
    neighbours: dict[str, list[str]] = defaultdict(list)
    for source, target in edges:
        neighbours[source].append(target)
        neighbours[target].append(source)
    seen: set[str] = set()
    for start in neighbours:
        group = [] if start in seen else [start]
        seen.add(start)
        for node in group:  # It grows as it is walked.
            group += [other for other in dict.fromkeys(neighbours[node]) if other not in seen]
            seen.update(neighbours[node])
        if group:
            yield group


def _columns(nodes: list[str], edges: list[Edge]) -> list[list[str]]:
    """Each node stands just left of the nearest one that it feeds. A circle is cut wherever it is met."""
    depths: dict[str, int] = {}

    def depth(node: str, path: frozenset[str]) -> int:
        if node not in depths:
            sources = [source for source, target in edges if target == node and source not in path]
            depths[node] = 1 + max((depth(source, path | {source}) for source in sources), default=-1)
        return depths[node]

    for node in nodes:
        depth(node, frozenset([node]))
    for node in sorted(nodes, key=lambda node: -depths[node]):
        onward = [depths[target] for source, target in edges if source == node and depths[target] > depths[node]]
        depths[node] = min(onward, default=depths[node] + 1) - 1
    return [[node for node in nodes if depths[node] == column] for column in sorted(set(depths.values()))]


def _ordered(columns: list[list[str]], edges: list[Edge]) -> list[list[str]]:
    """Level with their neighbours, so that few lines cross."""
    heights = {node: (row + 0.5) / len(column) for column in columns for row, node in enumerate(column)}
    for column in [*columns[1:], *reversed(columns[:-1])]:
        near = {node: [heights[a if b == node else b] for a, b in edges if node in (a, b)] for node in column}
        column.sort(key=lambda node: mean(near[node] or [0]))
        heights |= {node: (row + 0.5) / len(column) for row, node in enumerate(column)}
    return columns
