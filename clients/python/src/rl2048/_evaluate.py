"""Python functions and our agents on the games of `rl2048 eval`."""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._agent import Agent, Depth, Source, depth_name
from ._boards import MOVES, Encoding, Observation, RuleChanges, Rules, cell_shape, check_choice, check_keywords, observe
from ._child import AgentError, Child, InputError, Kind, Message, to_json
from ._vector import check_actions

Function = Callable[[Observation, NDArray[np.bool_]], ArrayLike]


def evaluate(
    *agents: Function | Agent | str | os.PathLike[str],
    games: int = 1000,
    seed: int = 1,
    until_win: bool = False,
    depth: Depth = None,
    max_moves: int | None = None,
    validation: bool = False,
    observation: Encoding = "exponents",
    batch: int = 256,
    workers: int | None = None,
    names: Sequence[str] | None = None,
    **rules: Unpack[RuleChanges],
) -> dict[str, Any]:
    """Has the agents play the same games, and returns what `rl2048 eval --json` prints.

    An agent is a name, a path, what `load` returns, or a function. A function gets up to `batch` observations and
    their action masks. It returns a move for each, or four numbers for each, of which the best legal one is played.
    `validation` picks other games than those of `rl2048 eval`: choose among agents on those.
    """
    check_choice("observation", observation, ("exponents", "one_hot"))
    for name, count in {"games": games, "batch": batch, "max_moves": max_moves}.items():
        if count is not None and count < 1:
            raise InputError(f"{name} is {count}: it must be at least 1")
    labels = [_name(agent) for agent in agents] if names is None else names
    if len(labels) != len(agents):
        raise InputError(f"there are {len(labels)} names for {len(agents)} agents")
    functions = {number: agent for number, agent in enumerate(agents) if callable(agent)}

    def answer(question: Message) -> bytes:
        played = Rules._from_json(json.loads(question.text))
        asked = np.frombuffer(question.data, [("mask", "?", (4,)), ("board", "u1", cell_shape(played))])
        choices = functions[question.handle](observe(asked["board"], played, observation), asked["mask"].copy())
        try:
            return _moves(np.asarray(choices), asked["mask"]).astype(np.uint8).tobytes()
        except InputError as error:
            raise AgentError(f'the agent "{labels[question.handle]}" gave no moves: {error}') from None

    with closing(Child()) as child:
        players = [
            {"name": label, "agent": None if callable(agent) else child.open(_source(agent)).handle}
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
            "batch": batch,
            # One worker asks in the same order each time, so a function with a seeded generator repeats its result.
            "workers": int(bool(functions)) if workers is None else workers,
        }
        return dict(json.loads(child.call(Kind.EVALUATE, text=to_json(request), listen=answer).text))


def _name(agent: Function | Agent | str | os.PathLike[str]) -> str:
    if callable(agent):
        return getattr(agent, "__name__", type(agent).__name__)
    return _source(agent).name


def _source(agent: Agent | str | os.PathLike[str]) -> Source:
    return agent._source if isinstance(agent, Agent) else Source(os.fspath(agent), os.getcwd(), {})


def _moves(choices: NDArray[Any], masks: NDArray[Any]) -> NDArray[Any]:
    if choices.shape != (len(masks), len(MOVES)) or choices.dtype.kind not in "biuf":
        return check_actions(choices, len(masks))
    if np.isnan(choices[masks]).any():
        raise InputError("a legal move's number is NaN")
    # Even minus infinity must put a legal move before an illegal one.
    return np.asarray(np.where(masks, np.nan_to_num(choices.astype(np.float64)), -np.inf).argmax(-1))
