"""Models and baselines: their moves, their values and their tables."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._actions import MOVES
from ._boards import RuleChanges, Rules, check_keywords, to_cells
from ._child import Child, InputError, Kind, Message, StrPath, to_json

Depth = int | Literal["auto"] | None


@dataclass(frozen=True, eq=False)
class Source:
    """All that it takes to load an agent again, in another process."""

    name: str
    folder: str
    rules: dict[str, object]
    tables: dict[str, bytes] = field(default_factory=dict)

    def open(self, child: Child) -> Message:
        request = to_json({"name": self.name, "folder": self.folder, "rules": self.rules})
        opened = child.call(Kind.OPEN_AGENT, text=request)
        for name, weights in self.tables.items():
            child.call(Kind.SET_TABLE, opened.handle, name.encode(), weights)
        return opened


def depth_name(depth: Depth) -> str:
    return "" if depth is None else str(depth)


def load(name: str | os.PathLike[str] = "default", **rules: Unpack[RuleChanges]) -> "Agent":
    """Loads what `rl2048 eval` takes: a model file, a run folder, a shipped model or a baseline, with any settings."""
    return Agent(Source(os.fspath(name), os.getcwd(), check_keywords(rules)))


class Agent:
    """A model or a baseline, from `load`. It has a process of its own, which ends when it is closed or collected.

    Boards are exponents, as the environment gives them, or tile values with `tiles=True`. They have the shape
    (..., rows, columns). `depth` is that of `--depth`, and `seed` matters only to agents that choose at random.
    """

    def __init__(self, source: Source) -> None:
        self._source, self._child = source, Child()
        facts = json.loads(self._child.open(source).text)
        self.name, self.rules = source.name, Rules._from_json(facts["rules"])
        self.kind: Literal["ntuple", "neural", "relay", "baseline"] = facts["kind"]
        self.objective: dict[str, Any] | None = facts["objective"]
        """What a model plays for, as its file stores it."""

    def values(
        self, boards: ArrayLike, depth: Depth = None, *, tiles: bool = False, seed: int = 1
    ) -> NDArray[np.float32]:
        """Returns the worth of each board's four moves. More is better, and an illegal move has minus infinity."""
        cells = to_cells(boards, self.rules, self._child, tiles=tiles)
        if cells.shape[-3:-2] == (self.rules.planes,) and cells.max(initial=0) == 1:
            exponents = cells[..., : self.rules.rows, : self.rules.columns]
            if (exponents.sum(-3) == 1).all():
                raise InputError("these boards are one-hot: give their exponents, which are boards.argmax(-3)")
        request = to_json({"depth": depth_name(depth), "seed": seed})
        reply = self._child.call(Kind.RATE_BOARDS, self._source, request, cells.tobytes())
        return np.frombuffer(reply.data, np.float32).reshape(*cells.shape[:-2], len(MOVES))

    def moves(self, boards: ArrayLike, depth: Depth = None, *, tiles: bool = False, seed: int = 1) -> NDArray[np.int64]:
        """Returns each board's best move. A board without a legal move gets 0, so that any batch can be stepped."""
        return np.asarray(self.values(boards, depth, tiles=tiles, seed=seed).argmax(-1), np.int64)

    def tuples(self) -> dict[str, tuple[int, ...]]:
        """Returns the cells that each table of an n-tuple network reads, by the table's name."""
        return {table["name"]: tuple(table["cells"]) for table in self._listing()}

    def tables(self) -> dict[str, NDArray[np.float32]]:
        """Returns a copy of each table, with an axis for each of its cells: `table[3, 0, 1]` is for 8, empty, 2."""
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

    def save(self, path: str | os.PathLike[str], dtype: Literal["f32", "i16", "i8"] = "f32") -> None:
        """Writes a model file. It replaces an earlier model, but no checkpoint and no other kind of file."""
        self._child.call(Kind.SAVE_MODEL, self._source, to_json({"path": os.path.abspath(path), "dtype": dtype}))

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

    def _listing(self) -> list[dict[str, Any]]:
        return list(json.loads(self._child.call(Kind.LIST_TABLES, self._source).text))

    def _shapes(self) -> dict[str, tuple[int, ...]]:
        return {table["name"]: (table["radix"],) * len(table["cells"]) for table in self._listing()}


def source_of(agent: Agent | StrPath) -> Source:
    return agent._source if isinstance(agent, Agent) else Source(os.fspath(agent), os.getcwd(), {})
