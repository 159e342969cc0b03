"""Models and baselines: their moves, their values and their tables."""

import json
import os
import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._actions import MOVES
from ._boards import MAX_EXPONENT, RuleChanges, Rules, check_count, check_keywords, size_of, to_cells, to_tiles
from ._child import Child, InputError, Kind, Message, StrPath, to_json, to_path
from ._source import Source

Depth = int | Literal["auto"] | None
Role = Literal["alone", "adviser", "judge"]

_RATING = np.dtype([("values", "<f4", (4,)), ("regrets", "<f4", (4,)), ("speaker", "u1")])


class Advice(NamedTuple):
    """What to play on each board, and who says so."""

    moves: NDArray[np.int64]
    values: NDArray[np.float32]
    regrets: NDArray[np.float32]
    by: NDArray[np.str_]
    """The agent that rated the board."""
    units: NDArray[np.str_]
    """What its values measure: "risk", "points" or "value"."""


def depth_name(depth: Depth) -> str:
    return "" if depth is None else str(depth)


def load(name: StrPath = "default", **rules: Unpack[RuleChanges]) -> "Agent":
    """Loads what `rl2048 eval` takes: a model file, a run folder, a shipped model or a baseline, with any settings."""
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"name is {name!r:.80}: it must be a name or a path")
    return Agent(Source(os.fspath(name), check_keywords(rules)))


def regrets(
    boards: ArrayLike, depth: Depth = None, *, tiles: bool = False, **rules: Unpack[RuleChanges]
) -> NDArray[np.float32]:
    """Is `Agent.regrets` under the best agent at hand for each board. The boards give the size."""
    rows, columns = size_of(boards, _reader)
    best = _best_at_hand(to_json({"rows": rows, "columns": columns} | check_keywords(rules)))
    return best.regrets(boards, depth, tiles=tiles)


_reader = Child()  # starts only if a board is text


@lru_cache(maxsize=4)
def _best_at_hand(rules: bytes) -> "Agent":
    return Agent(Source(None, json.loads(rules)))


class Agent:
    """A model or a baseline, from `load`. It has a process of its own, which ends when it is closed or collected.

    Boards are exponents, as the environment gives them, or tile values with `tiles=True`, in the shape
    (..., rows, columns); or they are text. `depth` is that of `--depth`, and `seed` matters only to agents that choose
    at random. It keeps the weights that it loaded, whatever becomes of their file.
    """

    def __init__(self, source: Source) -> None:
        self._source, self._child = source, Child()
        facts = json.loads(self._child.open(source).text)
        source.keep(self._child)
        self.name, self.rules = source.name or "", Rules._from_json(facts["rules"])
        self.kind: Literal["ntuple", "neural", "relay", "baseline"] = facts["kind"]
        self.objective: dict[str, Any] | None = facts["objective"]
        """What a model plays for, as its file stores it."""

    def values(
        self, boards: ArrayLike, depth: Depth = None, *, tiles: bool = False, seed: int = 1
    ) -> NDArray[np.float32]:
        """Returns the worth of each board's four moves to this agent alone. An illegal move has minus infinity."""
        reply, shape = self._rate(boards, depth, tiles, seed, "alone")
        return np.frombuffer(reply.data, np.float32).reshape(*shape, len(MOVES))

    def moves(self, boards: ArrayLike, depth: Depth = None, *, tiles: bool = False, seed: int = 1) -> NDArray[np.int64]:
        """Returns the moves of `advise`. A board without a legal move gets 0, so that any batch can be stepped."""
        return self._advise(boards, depth, tiles=tiles, seed=seed, role="adviser", warn=True).moves

    def advise(self, boards: ArrayLike, depth: Depth = None, *, tiles: bool = False, seed: int = 1) -> Advice:
        """Advises as `rl2048 move` does: a board with tiles that this agent cannot tell apart goes to one that can."""
        return self._advise(boards, depth, tiles=tiles, seed=seed, role="adviser")

    def regrets(self, boards: ArrayLike, depth: Depth = None, *, tiles: bool = False) -> NDArray[np.float32]:
        """Returns how bad each move is, on the scale of `rl2048 analyze`: 0 for the best, and 1 for an illegal one."""
        return self._advise(boards, depth, tiles=tiles, seed=1, role="judge", warn=True).regrets

    def tuples(self) -> dict[str, tuple[int, ...]]:
        """Returns the cells that each table of an n-tuple network reads, by the table's name."""
        return {table["name"]: tuple(table["cells"]) for table in self._listing()}

    def views(self) -> dict[str, NDArray[np.intp]]:
        """Returns for each table the index that it gives each exponent. Tiles that it takes for one share an index."""
        tiles = to_tiles(np.arange(MAX_EXPONENT + 1))
        return {table["name"]: np.searchsorted(table["view"], tiles, side="right") for table in self._listing()}

    def tables(self) -> dict[str, NDArray[np.float32]]:
        """Returns a copy of each table, with an axis for each of its cells. `views` gives the index along each."""
        tables = {}
        for name, shape in self._shapes().items():
            weights = self._child.call(Kind.GET_TABLE, self._source, name.encode()).data
            tables[name] = np.frombuffer(weights, np.float32).reshape(shape, order="F")
        return tables

    def with_tables(self, tables: Mapping[str, ArrayLike]) -> "Agent":
        """Returns another agent, in which some or all tables are replaced."""
        shapes, changed = self._shapes(), dict(self._source.tables)
        for name, table in tables.items():
            if name not in shapes:
                raise InputError(f"{self.name} has no table {name!r}, only {', '.join(shapes)}")
            if np.shape(table) != shapes[name]:
                raise InputError(f"table {name} has shape {shapes[name]}, not {np.shape(table)}")
            changed[name] = np.asarray(table, np.float32).tobytes(order="F")
        return Agent(replace(self._source, tables=changed))

    def save(self, path: StrPath, dtype: Literal["f32", "i16", "i8"] | None = None) -> None:
        """Writes a model file, by default in the model's own type. It replaces a model, but no other kind of file."""
        self._child.call(Kind.SAVE_MODEL, self._source, to_json({"path": to_path("path", path), "dtype": dtype}))

    def close(self) -> None:
        self._child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[Source]]:
        return type(self), (self._source,)

    def __repr__(self) -> str:
        return f"<rl2048.Agent {self.name!r}: {self.kind}, {self.rules.rows}x{self.rules.columns}>"

    def _rate(
        self, boards: ArrayLike, depth: Depth, tiles: bool, seed: int, role: Role
    ) -> tuple[Message, tuple[int, ...]]:
        check_count("seed", seed, least=0)
        cells = to_cells(boards, self.rules, self._child, tiles=tiles)
        if cells.shape[-3:-2] == (self.rules.planes,) and cells.max(initial=0) == 1:
            exponents = cells[..., : self.rules.rows, : self.rules.columns]
            if (exponents.sum(-3) == 1).all():
                raise InputError("these boards are one-hot: give their exponents, which are boards.argmax(-3)")
        request = to_json({"depth": depth_name(depth), "seed": seed, "role": role})
        return self._child.call(Kind.RATE_BOARDS, self._source, request, cells.tobytes()), cells.shape[:-2]

    def _advise(
        self, boards: ArrayLike, depth: Depth, *, tiles: bool, seed: int, role: Role, warn: bool = False
    ) -> Advice:
        reply, shape = self._rate(boards, depth, tiles, seed, role)
        rated = np.frombuffer(reply.data, _RATING).reshape(shape)
        speakers = json.loads(reply.text)
        if warn:
            for note in dict.fromkeys(speaker["note"] for speaker in speakers if speaker["note"]):
                warnings.warn(note, stacklevel=3)
        by, units = (np.array([speaker[key] for speaker in speakers], str)[rated["speaker"]] for key in ("by", "unit"))
        moves = np.asarray(rated["values"].argmax(-1), np.int64)
        return Advice(moves, rated["values"].copy(), rated["regrets"].copy(), by, units)

    def _listing(self) -> list[dict[str, Any]]:
        return list(json.loads(self._child.call(Kind.LIST_TABLES, self._source).text))

    def _shapes(self) -> dict[str, tuple[int, ...]]:
        return {table["name"]: (table["radix"],) * len(table["cells"]) for table in self._listing()}


def source_of(argument: str, agent: Agent | StrPath) -> Source:
    if isinstance(agent, Agent):
        return agent._source
    if not isinstance(agent, str | os.PathLike):
        raise InputError(f"{argument} is {agent!r:.80}: give a name, a path or a loaded agent")
    return Source(os.fspath(agent), {})
