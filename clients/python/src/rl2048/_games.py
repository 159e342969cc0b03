"""The state of some games, which the child process steps but does not keep."""

import json
import operator
import os
import weakref
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from . import _picture
from ._actions import MOVES
from ._boards import (
    ENCODINGS,
    Encoding,
    Observation,
    RuleChanges,
    Rules,
    cell_shape,
    check_choice,
    check_count,
    check_keywords,
    observe,
    to_cells,
)
from ._child import Child, InputError, Kind, Message, to_json
from ._train import Recipe, Settings, recipe_request

Illegal = Literal["ignore", "lose", "raise"]
Records = NDArray[np.void]

# A record's command is a move, NO_MOVE or one of these.
NEW_GAME, START_HERE = 4, 5
RENDER_MODES = ("ansi", "rgb_array")
INFO = ("score", "moves", "points", "discount", "illegal", "largest_tile", "won")
"""The fields of a record that `info` holds, beside the action mask."""


class GameOptions(RuleChanges, total=False):
    """The keywords of every environment, which docs/python.md explains."""

    recipe: Recipe | None
    settings: Settings | None
    practice: bool
    observation: Encoding
    illegal: Illegal
    illegal_penalty: float
    reward_scale: float
    max_illegal_steps: int | None
    render_mode: str | None


class Afterstates(NamedTuple):
    """What each of the four moves would do, up to the new tile. An illegal move leaves the board as it is."""

    observations: Observation
    points: NDArray[np.int64]
    rewards: NDArray[np.float32]
    """What `step` would pay, if the new tile does not lose the game."""
    discounts: NDArray[np.float32]
    legal: NDArray[np.bool_]


def _record_type(rules: Rules) -> np.dtype[np.void]:
    """internal/bridge/record.go has the same layout."""
    return np.dtype(
        [
            ("stream", "<u8"),
            *[(name, "<i8") for name in ("score", "moves", "steps", "points", "largest_tile")],
            *[(name, "<f4") for name in ("reward", "discount", "outcome")],
            ("action_mask", "i1", (4,)),
            ("command", "u1"),
            *[(name, "?") for name in ("harder", "illegal", "terminated", "truncated", "won")],
            ("stalled", "<u2"),
            *[(name, "u1", cell_shape(rules)) for name in ("board", "afterstate")],
        ]
    )


class _Game(NamedTuple):
    settings: bytes

    def open(self, child: Child) -> Message:
        return child.call(Kind.OPEN_GAME, text=self.settings)


# One process serves all environments, for as long as any of them is open.
_shared: weakref.WeakValueDictionary[str, Child] = weakref.WeakValueDictionary()


class Games:
    """Each change replaces the array of records, so a shallow copy plays on by itself."""

    _child: Child | None = None
    _records: Records | None = None

    def __init__(
        self,
        count: int,
        step_limit: int | None,
        /,
        *,
        recipe: Recipe | None = None,
        settings: Settings | None = None,
        practice: bool = False,
        observation: Encoding = "exponents",
        illegal: Illegal = "ignore",
        illegal_penalty: float = 0,
        reward_scale: float = 1,
        max_illegal_steps: int | None = 1000,
        render_mode: str | None = None,
        **rules: Unpack[RuleChanges],
    ) -> None:
        check_choice("observation", observation, ENCODINGS)
        check_choice("illegal", illegal, ("ignore", "lose", "raise"))
        check_choice("render_mode", render_mode, (None, *RENDER_MODES))
        if not isinstance(illegal_penalty, int | float | np.floating | np.integer) or not 0 <= illegal_penalty < np.inf:
            raise InputError(f"illegal_penalty is {illegal_penalty!r}: it is subtracted, so it must be 0 or more")
        if not isinstance(reward_scale, int | float | np.floating | np.integer) or not 0 < reward_scale < np.inf:
            raise InputError(f"reward_scale is {reward_scale!r}: it must be above 0")
        check_count("num_envs", count)
        if step_limit == -1:  # as for gymnasium.make
            step_limit = None
        if step_limit is not None:
            check_count("max_episode_steps", step_limit)
        if max_illegal_steps is not None:
            check_count("max_illegal_steps", max_illegal_steps, most=np.iinfo(np.uint16).max)
        changes = {**(settings or {}), **{f"rules.{key}": value for key, value in check_keywords(rules).items()}}
        request = to_json({**recipe_request(recipe, changes), "folder": os.getcwd()})
        described = json.loads(self._process().call(Kind.READ_RECIPE, text=request).text)
        game = {
            "yaml": described["yaml"],
            "practice": practice,
            "illegal_loses": illegal == "lose",
            "illegal_penalty": illegal_penalty,
            "reward_scale": reward_scale,
            "step_limit": step_limit,
            "stall_limit": max_illegal_steps,
        }
        self._game = _Game(to_json(game))
        self._process().open(self._game)
        self.count, self.rules, self.render_mode = count, Rules._from_json(described["rules"]), render_mode
        self.encoding: Encoding = observation
        self.stored_rules: dict[str, Any] = described["rules"]
        self.lenient = observation == "text" and illegal != "raise"
        """Whether an action that is no move counts as an illegal one: a language model may answer anything."""
        self._refuses_illegal, self._type = illegal == "raise", _record_type(self.rules)
        self._info_type = self._type[list(INFO)]

    def __getstate__(self) -> dict[str, object]:
        return {**self.__dict__, "_child": None}

    def close(self) -> None:
        self._child = None

    @property
    def records(self) -> Records:
        if self._records is None:
            raise ResetNeeded("there is no game yet: call reset() first")
        return self._records

    def reset(
        self,
        seeds: Sequence[int | None],
        options: Mapping[str, Any] | None,
        random: np.random.Generator,
        which: NDArray[np.bool_] | None = None,
    ) -> None:
        """Starts all games anew, or some. One without a seed goes on with its stream of random numbers."""
        if self._records is None and (which is None or which.all()):
            records = np.zeros(self.count, self._type)
            records["stream"] = random.integers(2**64, size=self.count, dtype=np.uint64)
        else:
            records = self.records.copy()
        chosen = np.arange(self.count) if which is None else np.flatnonzero(which)
        _set_seeds(records, seeds, chosen)
        starts = records.copy()
        starts["command"] = NEW_GAME
        if (boards := self._start(options or {})) is not None:
            starts["command"], starts["board"] = START_HERE, boards
        records[chosen] = self._carry_out(starts[chosen])
        if len(over := chosen[records["terminated"][chosen]]):
            raise InputError(f"no move can be made on this board:\n{self._draw(records['board'][over[0]])}")
        self._records = records

    def reseed(self, seeds: Sequence[int | None]) -> None:
        records = self.records.copy()
        _set_seeds(records, seeds, np.arange(self.count))
        self._records = records

    def draw_from(self, random: np.random.Generator) -> None:
        """Takes the tiles to come from a generator, as the first game without a seed does."""
        if self._records is not None:
            self._records = self._records.copy()
            self._records["stream"] = random.integers(2**64, size=self.count, dtype=np.uint64)

    def step(self, commands: int | NDArray[Any]) -> Records:
        records = self.records
        records["command"] = commands
        stepped = self._carry_out(records)
        if self._refuses_illegal and stepped["illegal"].any():
            game = int(stepped["illegal"].argmax())
            move, board = MOVES[records["command"][game]], self._draw(records["board"][game])
            raise InputError(f"{move} is illegal{f' in game {game}' if self.count > 1 else ''}:\n{board}")
        self._records = stepped
        return stepped

    def restart(self, which: NDArray[np.bool_]) -> Records:
        records, ended = self.records.copy(), self.records[which]
        ended["command"] = NEW_GAME
        records[which] = self._carry_out(ended)
        self._records = records
        return records

    def observe(self, cells: NDArray[Any]) -> Observation:
        return observe(cells, self.rules, self.encoding)

    def infos(self, records: Records) -> list[dict[str, Any]]:
        """Returns each game's `info`, in Python's own numbers."""
        rows, masks = records.view(self._info_type).tolist(), records["action_mask"].copy()
        return [dict(zip(INFO, row, strict=True), action_mask=masks[game]) for game, row in enumerate(rows)]

    def masks(self) -> NDArray[np.bool_]:
        return self.records["action_mask"].astype(np.bool_)

    def starts(self, exponents: ArrayLike) -> Records:
        """Returns the records of games that would start from any boards."""
        cells = to_cells(exponents, self.rules, self._process(), tiles=False)
        records = np.zeros(cells.shape[:-2], self._type)
        records["board"] = cells
        return records

    def afterstates(self, records: Records) -> Afterstates:
        trials = np.repeat(records[..., None], len(MOVES), -1)
        trials["command"] = np.arange(len(MOVES))
        made: NDArray[Any] = self._carry_out(trials).reshape(trials.shape)
        cells = np.where(made["illegal"][..., None, None], made["board"], made["afterstate"])
        rewards = made["reward"] - made["discount"] * made["outcome"]
        return Afterstates(
            self.observe(cells), made["points"].copy(), rewards, made["discount"].copy(), ~made["illegal"]
        )

    def render(self) -> list[str | NDArray[np.uint8]]:
        if self.render_mode == "ansi":
            return [self._draw(cells) for cells in self.records["board"]]
        return [_picture.draw(board) for board in observe(self.records["board"], self.rules, "exponents")]

    def _start(self, options: Mapping[str, Any]) -> NDArray[np.uint8] | None:
        if not options.keys() <= {"board"} and not options.keys() <= {"exponents"}:
            raise InputError(f"the options are {list(options)}: a game starts from either 'board' or 'exponents'")
        if not options:
            return None
        [(key, board)] = options.items()
        cells = to_cells(board, self.rules, self._process(), tiles=key == "board")
        if cells.shape[:-2] not in ((), (self.count,)):
            raise InputError(f"{key} has shape {np.shape(board)}: give one board, or one for each of the games")
        return cells

    def _carry_out(self, records: Records) -> Records:
        reply = self._process().call(Kind.STEP_GAMES, self._game, data=records.tobytes())
        return np.frombuffer(reply.data, self._type)

    def _draw(self, cells: NDArray[Any]) -> str:
        return str(observe(cells, self.rules, "text"))

    def _process(self) -> Child:
        if self._child is None:
            self._child = _shared.get("games") or _shared.setdefault("games", Child())
        return self._child


def ended(records: Records) -> NDArray[np.bool_]:
    return np.asarray(np.logical_or(records["terminated"], records["truncated"]))


def _set_seeds(records: Records, seeds: Sequence[int | None], chosen: NDArray[np.intp]) -> None:
    if len(seeds) != len(records):
        raise InputError(f"there are {len(seeds)} seeds for {len(records)} games")
    for game in chosen:
        if (seed := seeds[game]) is not None:
            records["stream"][game] = operator.index(seed) % 2**64
