"""Python functions and our agents on the games of `rl2048 eval`."""

import io
import json
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, Literal, Unpack

import numpy as np
from numpy.typing import NDArray

from ._actions import MOVES, to_array, to_moves
from ._agent import Agent, Depth, depth_name, source_of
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
)
from ._child import AgentError, Child, InputError, Kind, Message, StrPath, to_json, to_path

if TYPE_CHECKING:
    import pandas

Function = Callable[[Observation, NDArray[np.bool_]], object]
Entrant = Function | Agent | StrPath


class PlayOptions(RuleChanges, total=False):
    """The keywords of `evaluate` that say how one agent plays."""

    seed: int
    until_win: bool
    depth: Depth
    max_moves: int | None
    observation: Encoding
    illegal: Literal["raise", "lose"]
    batch: int
    workers: int | None


class Evaluation(dict[str, Any]):
    """What `rl2048 eval --json` prints. It prints as that command's table."""

    def __init__(self, report: dict[str, Any], table: str, csv: str) -> None:
        super().__init__(report)
        self._table, self._csv = table, csv

    def __repr__(self) -> str:
        return self._table.rstrip()

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns a row for each agent, best first, with the columns of `rl2048 eval --csv`."""
        import pandas

        frame = pandas.read_csv(io.StringIO(self._csv), dtype={"depth": str}, float_precision="round_trip")
        # The text has names in a form that is safe for spreadsheets.
        return frame.assign(name=[agent["name"] for agent in sorted(self["agents"], key=lambda a: a["rank"])])


def evaluate(
    *agents: Entrant,
    games: int = 1000,
    seed: int = 1,
    until_win: bool = False,
    depth: Depth = None,
    max_moves: int | None = None,
    validation: bool = False,
    observation: Encoding = "exponents",
    illegal: Literal["raise", "lose"] = "raise",
    record: StrPath | None = None,
    only_lost: bool = False,
    batch: int = 256,
    workers: int | None = None,
    names: Sequence[str] | None = None,
    **rules: Unpack[RuleChanges],
) -> Evaluation:
    """Has the agents play the same games, as `rl2048 eval` does.

    An agent is a name, a path, what `load` returns, or a function. A function gets up to `batch` observations and
    their action masks. It returns a move for each, or four numbers for each, of which the best legal one is played.
    With `illegal="lose"`, an answer that is no legal move ends only its game. `record` keeps the games in a file.
    `validation` picks other games than those of `rl2048 eval`: choose among agents on those.
    """
    check_choice("observation", observation, ENCODINGS)
    check_choice("illegal", illegal, ("raise", "lose"))
    for name, count in {"games": games, "batch": batch, "max_moves": 1 if max_moves is None else max_moves}.items():
        check_count(name, count)
    for name, count in {"seed": seed, "workers": workers or 0}.items():
        check_count(name, count, least=0)
    if only_lost and record is None:
        raise InputError("only_lost picks the games to record, so it needs record=PATH")
    if not agents:
        raise InputError("there are no agents to evaluate")
    labels = [_name(agent) for agent in agents] if names is None else names
    if isinstance(labels, str) or len(labels) != len(agents):
        raise InputError(f"names is {labels!r:.80}: it must be a list of {len(agents)}, one for each of the agents")
    functions = {number: agent for number, agent in enumerate(agents) if callable(agent)}

    def answer(question: Message) -> bytes:
        played = Rules._from_json(json.loads(question.text))
        asked = np.frombuffer(question.data, [("mask", "?", (4,)), ("board", "u1", cell_shape(played))])
        choices = functions[question.handle](observe(asked["board"], played, observation), asked["mask"].copy())
        try:
            return _moves(choices, asked["mask"], lenient=illegal == "lose").astype(np.uint8).tobytes()
        except InputError as error:
            raise AgentError(f'the agent "{labels[question.handle]}" gave no moves: {error}') from None

    with closing(Child()) as child:
        players = [
            {"name": label, "agent": None if callable(agent) else child.open(source_of("an agent", agent)).handle}
            for label, agent in zip(labels, agents, strict=True)
        ]
        request = {
            "players": players,
            "rules": check_keywords(rules),
            "depth": depth_name(depth),
            "games": games,
            "seed": seed,
            "until_win": until_win,
            "max_moves": max_moves,
            "validation": validation,
            "forfeits": illegal == "lose",
            "record": None if record is None else to_path("record", record),
            "only_lost": only_lost,
            "batch": batch,
            # One worker asks in the same order each time, so a function with a seeded generator repeats its result.
            "workers": int(bool(functions)) if workers is None else workers,
        }
        return Evaluation(**json.loads(child.call(Kind.EVALUATE, text=to_json(request), listen=answer).text))


def _name(agent: Entrant) -> str:
    if callable(agent):
        return getattr(agent, "__name__", type(agent).__name__)
    return source_of("an agent", agent).name or ""


def _moves(answers: object, masks: NDArray[Any], *, lenient: bool) -> NDArray[Any]:
    choices = to_array("the answers", answers)
    if choices.shape != (len(masks), len(MOVES)) or choices.dtype.kind not in "biuf":
        return to_moves(answers, len(masks), lenient=lenient)
    if np.isnan(choices[masks]).any():
        raise InputError("a legal move's number is NaN")
    # Even minus infinity must put a legal move before an illegal one.
    return np.asarray(np.where(masks, np.nan_to_num(choices.astype(np.float64)), -np.inf).argmax(-1))
