"""Rules, and boards in the forms that users and the child process take."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._child import InputError

MOVES = ("up", "right", "down", "left")
"""The name of each action."""

MAX_EXPONENT = 30

Encoding = Literal["exponents", "one_hot"]
Observation = NDArray[Any]


class RuleChanges(TypedDict, total=False):
    """The keywords that change the rules."""

    rows: int
    columns: int
    goal: int
    four_chance: float
    spawns: Mapping[int, float]


def check_keywords(rules: Mapping[str, object]) -> dict[str, object]:
    for key in rules:
        if key not in RuleChanges.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {key!r}")
    return {key: dict(value) if isinstance(value, Mapping) else value for key, value in rules.items()}


def check_choice(name: str, value: object, choices: tuple[str | None, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} is {value!r}: it must be one of {', '.join(map(repr, choices))}")


@dataclass(frozen=True)
class Rules:
    """The size of the board, the tile that wins, and the chance of each new tile."""

    rows: int
    columns: int
    goal: int
    spawns: dict[int, float]

    @classmethod
    def _from_json(cls, stored: dict[str, Any]) -> Self:
        chances = stored.get("spawns") or {2: 1 - stored["four_chance"], 4: stored["four_chance"]}
        return cls(stored["rows"], stored["columns"], stored["goal"], {int(t): p for t, p in chances.items()})

    @cached_property
    def planes(self) -> int:
        """The planes of a one-hot observation: one for empty cells, and one for each tile that a game can make."""
        return min(self.rows * self.columns + max(self.spawns).bit_length() - 1, MAX_EXPONENT + 1)


def one_hot(exponents: ArrayLike, planes: int) -> NDArray[np.float32]:
    """Turns (..., rows, columns) into (..., planes, rows, columns). The last plane also takes all larger tiles."""
    capped = np.minimum(exponents, planes - 1)[..., None, :, :]
    return np.asarray(capped == np.arange(planes, dtype=np.uint8)[:, None, None], np.float32)


def cell_shape(rules: Rules) -> tuple[int, int]:
    """The child process keeps a small board in the top left of a 4x4 one."""
    return (4, 4) if max(rules.rows, rules.columns) <= 4 else (rules.rows, rules.columns)


def observe(cells: NDArray[np.uint8], rules: Rules, encoding: Encoding) -> Observation:
    exponents = cells[..., : rules.rows, : rules.columns]
    return one_hot(exponents, rules.planes) if encoding == "one_hot" else exponents.copy()


def observation_space(rules: Rules, encoding: Encoding) -> spaces.Box:
    if encoding == "one_hot":
        return spaces.Box(0, 1, (rules.planes, rules.rows, rules.columns), np.float32)
    return spaces.Box(0, MAX_EXPONENT, (rules.rows, rules.columns), np.uint8)


def to_cells(boards: ArrayLike, rules: Rules, *, tiles: bool) -> NDArray[np.uint8]:
    """Checks boards of exponents or of tile values, and lays them out for the child process."""
    given = np.asarray(boards)
    if given.dtype.kind not in "iuf":
        raise InputError(f"boards must be arrays of numbers, not {boards!r:.80}")
    if given.shape[-2:] != (rules.rows, rules.columns):
        raise InputError(f"the boards have shape {given.shape}, which does not end in ({rules.rows}, {rules.columns})")
    allowed = np.arange(MAX_EXPONENT + 1)
    if tiles:
        allowed = (1 << allowed) & ~1
    exponents = np.searchsorted(allowed, given).clip(max=MAX_EXPONENT)
    if (wrong := allowed[exponents] != given).any():
        place = tuple(np.argwhere(wrong)[0].tolist())
        kind = "a tile: 0 or a power of two from 2 to 2**30" if tiles else "an exponent: 0, 1 for a 2, and so on to 30"
        raise InputError(f"{given[place]} at index {place} is not {kind}")
    cells = np.zeros((*given.shape[:-2], *cell_shape(rules)), np.uint8)
    cells[..., : rules.rows, : rules.columns] = exponents
    return cells
