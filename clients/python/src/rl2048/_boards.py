"""Rules, and boards in the forms that users and the child process take."""

import json
from collections.abc import Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self, TypedDict, get_args

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._actions import to_array
from ._child import Child, InputError, Kind, to_json

MAX_EXPONENT = 30

Encoding = Literal["exponents", "one_hot", "flat", "text"]
ENCODINGS: tuple[Encoding, ...] = get_args(Encoding)
Observation = Any
"""An array; or for "text" a string, and for a batch a list of them."""


class RuleChanges(TypedDict, total=False):
    """The keywords that change the rules."""

    rows: int
    columns: int
    goal: int
    four_chance: float
    spawns: Mapping[int, float]


def check_keywords(rules: Mapping[str, object], keys: Set[str] = RuleChanges.__optional_keys__) -> dict[str, object]:
    for key in rules:
        if key not in keys:
            raise TypeError(f"unexpected keyword argument {key!r}")
    return {key: dict(value) if isinstance(value, Mapping) else value for key, value in rules.items()}


def check_choice(name: str, value: object, choices: tuple[str | None, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} is {value!r}: it must be one of {', '.join(map(repr, choices))}")


def check_count(name: str, value: object, least: int = 1, most: int = 2**64 - 1) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise InputError(f"{name} is {value!r:.80}: it must be a whole number, and at least {least}")
    if value > most:
        raise InputError(f"{name} is {value}: it must be at most {most}")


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


def to_tiles(exponents: NDArray[Any]) -> NDArray[np.int64]:
    return (1 << exponents.astype(np.int64)) & ~1


def draw(exponents: NDArray[Any]) -> Any:
    """Writes a board as the command line does, or a batch as a list."""
    if exponents.ndim > 2:
        return [draw(board) for board in exponents]
    tiles = to_tiles(exponents)
    width = len(str(tiles.max()))
    return "\n".join(" ".join(f"{tile or '.':>{width}}" for tile in row) for row in tiles.tolist())


def observe(cells: NDArray[np.uint8], rules: Rules, encoding: Encoding) -> Observation:
    exponents = cells[..., : rules.rows, : rules.columns]
    if encoding == "exponents":
        return exponents.copy()
    if encoding == "text":
        return draw(exponents)
    planes = one_hot(exponents, rules.planes)
    return (
        planes.reshape(*cells.shape[:-2], rules.planes * rules.rows * rules.columns) if encoding == "flat" else planes
    )


def observation_space(rules: Rules, encoding: Encoding) -> spaces.Space[Any]:
    board, cells = (rules.rows, rules.columns), rules.rows * rules.columns
    if encoding == "exponents":
        return spaces.Box(0, MAX_EXPONENT, board, np.uint8)
    if encoding == "text":
        return spaces.Text(cells * len(f"{2**MAX_EXPONENT} "), min_length=2 * cells - 1, charset="0123456789. \n")
    return spaces.Box(0, 1, (rules.planes * cells,) if encoding == "flat" else (rules.planes, *board), np.float32)


def _is_text(boards: NDArray[Any]) -> bool:
    return boards.dtype.kind in "UTO" and all(isinstance(board, str) for board in boards.flat)


def size_of(boards: ArrayLike, child: Child) -> tuple[int, int]:
    """Returns the rows and the columns of the first board."""
    given = to_array("the boards", boards)
    if given.size and _is_text(given):
        rows, columns = json.loads(child.call(Kind.READ_BOARDS, text=to_json({"boards": given.flat[:1]})).text)
        return rows, columns
    if given.ndim < 2 or not all(2 <= side <= 8 for side in given.shape[-2:]):
        raise InputError(f"the boards have shape {given.shape}, which does not end in 2 to 8 rows and columns")
    return given.shape[-2], given.shape[-1]


def to_cells(boards: ArrayLike, rules: Rules, child: Child, *, tiles: bool) -> NDArray[np.uint8]:
    """Checks boards of exponents, of tile values or as text, and lays them out for the child process."""
    given = to_array("the boards", boards)
    if _is_text(given):
        request = {"rows": rules.rows, "columns": rules.columns, "boards": given.ravel()}
        read = child.call(Kind.READ_BOARDS, text=to_json(request)).data
        return np.frombuffer(read, np.uint8).reshape(*given.shape, *cell_shape(rules))
    if given.dtype.kind not in "iuf":
        raise InputError(f"boards must be arrays of numbers or text, not {boards!r:.80}")
    if given.shape[-2:] != (rules.rows, rules.columns):
        raise InputError(f"the boards have shape {given.shape}, which does not end in ({rules.rows}, {rules.columns})")
    allowed = np.arange(MAX_EXPONENT + 1)
    if tiles:
        allowed = to_tiles(allowed)
    exponents = np.searchsorted(allowed, given).clip(max=MAX_EXPONENT)
    if (wrong := allowed[exponents] != given).any():
        place = tuple(np.argwhere(wrong)[0].tolist())
        kind = "a tile: 0 or a power of two from 2 to 2**30" if tiles else "an exponent: 0, 1 for a 2, and so on to 30"
        raise InputError(f"{given[place]} at index {place} is not {kind}")
    cells = np.zeros((*given.shape[:-2], *cell_shape(rules)), np.uint8)
    cells[..., : rules.rows, : rules.columns] = exponents
    return cells
