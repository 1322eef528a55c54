"""Nested tuples and lists, walked in the order that the native module uses."""

from collections.abc import Callable
from typing import Any


def map_leaves(function: Callable[[Any], Any], tree: Any) -> Any:
    if not isinstance(tree, tuple | list):
        return function(tree)
    make = getattr(tree, "_make", list if isinstance(tree, list) else tuple)
    return make([map_leaves(function, item) for item in tree])


def get_leaves(tree: Any) -> list[Any]:
    leaves: list[Any] = []
    map_leaves(leaves.append, tree)
    return leaves
