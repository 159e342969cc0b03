"""The games as a `VecEnv` of Stable-Baselines3, which must be installed."""

from collections.abc import Callable
from typing import Any, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from ._boards import MOVES, Observation, observation_space
from ._games import GameOptions, Games
from ._vector import check_actions, ended

__all__ = ["VecEnv"]


class VecEnv(vec_env.VecEnv):
    """Takes the keywords of `rl2048/Game-v0`, and plays the games that a `DummyVecEnv` of those would."""

    def __init__(self, num_envs: int, *, max_episode_steps: int | None = None, **options: Unpack[GameOptions]) -> None:
        self._games = Games(num_envs, max_episode_steps, **options)
        self.num_envs, self.rules, self.render_mode = num_envs, self._games.rules, self._games.render_mode
        actions: gymnasium.Space[Any] = gymnasium.spaces.Discrete(len(MOVES))
        super().__init__(num_envs, observation_space(self.rules, self._games.encoding), actions)

    def reset(self) -> Observation:
        random = np.random.default_rng()
        self._games.reset(self._seeds, None, random)
        for game, options in enumerate(self._options):
            if options:
                self._games.reset(self._seeds, options, random, np.arange(self.num_envs) == game)
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = self._games.infos(self._games.records)
        return self._games.observe(self._games.records["board"])

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = check_actions(actions, self.num_envs)

    def step_wait(self) -> tuple[Observation, NDArray[Any], NDArray[np.bool_], list[dict[str, Any]]]:
        stepped = self._games.step(self._actions)
        over, infos = ended(stepped), self._games.infos(stepped)
        for info, truncated in zip(infos, stepped["truncated"].tolist(), strict=True):
            info["TimeLimit.truncated"] = truncated
        records = self._games.restart(over) if over.any() else stepped
        for game in np.flatnonzero(over):
            infos[game]["terminal_observation"] = self._games.observe(stepped["board"][game])
            self.reset_infos[game] = self._games.infos(records[game : game + 1])[0]
        return self._games.observe(records["board"]), stepped["reward"].copy(), over, infos

    def action_masks(self) -> NDArray[np.bool_]:
        """Tells for each game and each of the four moves whether it is legal."""
        return self._games.masks()

    def get_images(self) -> list[Any]:
        return self._games.render()

    def close(self) -> None:
        self._games.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"{attr_name} cannot be set: the games share the settings that they were made with")

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        methods: dict[str, Callable[..., Any]] = {"action_masks": self._games.masks, "render": self._games.render}
        if method_name not in methods:
            raise AttributeError(f"the games have no method {method_name}, only {' and '.join(methods)}")
        results = methods[method_name](*args, **kwargs)
        return [results[game] for game in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
