"""The game 2048 for Gymnasium, with trained agents as teachers and opponents. See docs/python.md."""

import gymnasium

from ._agent import Agent, load
from ._boards import MOVES, Rules, one_hot
from ._child import AgentError, Error, InputError
from ._env import Env
from ._evaluate import evaluate
from ._games import Afterstates
from ._train import Run, train
from ._vector import VectorEnv

__all__ = [
    "MOVES",
    "Afterstates",
    "Agent",
    "AgentError",
    "Env",
    "Error",
    "InputError",
    "Rules",
    "Run",
    "VectorEnv",
    "evaluate",
    "load",
    "one_hot",
    "train",
]

# The environment checks its own input. Without Gymnasium's wrappers around it, its other methods stay in reach.
gymnasium.register(
    "rl2048/Game-v0",
    entry_point="rl2048:Env",
    vector_entry_point="rl2048:VectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
