"""The game 2048 for Gymnasium, with trained agents as teachers and opponents. See docs/python.md."""

from typing import TYPE_CHECKING

import gymnasium

from ._actions import MOVES
from ._agent import Advice, Agent, load, regrets
from ._boards import Rules, one_hot
from ._child import AgentError, Error, InputError
from ._curve import log_curve
from ._env import Env
from ._evaluate import Evaluation, evaluate
from ._games import Afterstates
from ._review import Analysis, Lesson, analyze, dataset, write_dataset
from ._train import Run, train

if TYPE_CHECKING:
    from ._vector import VectorEnv
else:

    def __getattr__(name: str) -> type:
        """Only VectorEnv needs Gymnasium 1.1, so the rest also works with the 0.29 that CleanRL asks for."""
        if name != "VectorEnv":
            raise AttributeError(f"module 'rl2048' has no attribute {name!r}")
        from ._vector import VectorEnv

        return VectorEnv


__all__ = [
    "MOVES",
    "Advice",
    "Afterstates",
    "Agent",
    "AgentError",
    "Analysis",
    "Env",
    "Error",
    "Evaluation",
    "InputError",
    "Lesson",
    "Rules",
    "Run",
    "VectorEnv",
    "analyze",
    "dataset",
    "evaluate",
    "load",
    "log_curve",
    "one_hot",
    "regrets",
    "train",
    "write_dataset",
]

# Scripts such as CleanRL's neither scale rewards nor read masks. Their PPO learns nothing while illegal moves
# are ignored, or merely cost some points.
_FLAT = {"observation": "flat", "illegal": "lose", "reward_scale": 0.01}

# The environment checks its own input. Without Gymnasium's wrappers around it, its other methods stay in reach.
for _name, _options in {"rl2048/Game-v0": {}, "rl2048/Flat-v0": _FLAT}.items():
    gymnasium.register(
        _name,
        entry_point="rl2048:Env",
        vector_entry_point="rl2048:VectorEnv",
        order_enforce=False,
        disable_env_checker=True,
        kwargs=_options,
    )
