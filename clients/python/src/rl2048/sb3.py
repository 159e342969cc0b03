"""The games as a `VecEnv` of Stable-Baselines3, which must be installed, and its models as our agents."""

import os
import time
from collections.abc import Callable
from typing import Any, Unpack

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3.common import vec_env
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.monitor import Monitor, ResultsWriter
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from ._actions import MOVES, to_moves
from ._boards import Encoding, Observation, check_count, observation_space
from ._child import InputError, StrPath, to_file, to_path
from ._curve import log_curve
from ._evaluate import Function, PlayOptions
from ._games import GameOptions, Games, ended

__all__ = ["CurveCallback", "VecEnv", "as_agent"]

_MONITORED = ("score", "won", "largest_tile")


class VecEnv(vec_env.VecEnv):
    """Takes the keywords of `rl2048/Game-v0`, and plays and monitors the games that `make_vec_env` of that would."""

    def __init__(
        self,
        num_envs: int,
        *,
        max_episode_steps: int | None = None,
        monitor_dir: StrPath | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        if options.get("observation") == "text":
            raise InputError("observation is 'text', which Stable-Baselines3 cannot read")
        self._games = Games(num_envs, max_episode_steps, **options)
        self.num_envs, self.rules, self.render_mode = num_envs, self._games.rules, self._games.render_mode
        actions: gymnasium.Space[Any] = gymnasium.spaces.Discrete(len(MOVES))
        super().__init__(num_envs, observation_space(self.rules, self._games.encoding), actions)
        self._began, self._returns, self._log = time.time(), np.zeros(num_envs), None
        if monitor_dir is not None:
            path = os.path.join(to_path("monitor_dir", monitor_dir), Monitor.EXT)
            header: dict[str, Any] = {"t_start": self._began, "env_id": "rl2048/Game-v0"}
            self._log = ResultsWriter(path, header | {"rules": self._games.stored_rules}, _MONITORED)

    def reset(self) -> Observation:
        random = np.random.default_rng()
        self._games.reset(self._seeds, None, random)
        for game, options in enumerate(self._options):
            if options:
                self._games.reset(self._seeds, options, random, np.arange(self.num_envs) == game)
        self._returns[:] = 0
        self._reset_seeds()
        self._reset_options()
        self.reset_infos = self._games.infos(self._games.records)
        return self._games.observe(self._games.records["board"])

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = to_moves(actions, self.num_envs, lenient=False)

    def step_wait(self) -> tuple[Observation, NDArray[Any], NDArray[np.bool_], list[dict[str, Any]]]:
        stepped = self._games.step(self._actions)
        over, infos = ended(stepped), self._games.infos(stepped)
        for info, truncated in zip(infos, (over & ~stepped["terminated"]).tolist(), strict=True):
            info["TimeLimit.truncated"] = truncated
        records = self._games.restart(over) if over.any() else stepped
        self._returns += stepped["reward"]
        for game in np.flatnonzero(over):
            infos[game]["episode"] = self._sum_up(int(game), stepped["steps"][game].item(), infos[game])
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
        if self._log:
            self._log.close()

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
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def _sum_up(self, game: int, steps: int, info: dict[str, Any]) -> dict[str, Any]:
        episode = {"r": round(self._returns[game].item(), 6), "l": steps, "t": round(time.time() - self._began, 6)}
        episode |= {key: info[key] for key in _MONITORED}
        self._returns[game] = 0
        if self._log:
            self._log.write_row(episode)
        return episode


def as_agent(model: BaseAlgorithm) -> Function:
    """Returns a function for `rl2048.evaluate` that plays the legal move which a model likes best."""
    policy: Any = model.policy
    if not hasattr(policy, "q_net") and not hasattr(policy, "get_distribution"):
        raise InputError(f"model is a {type(model).__name__}, which has neither Q-values nor chances for its moves")

    def rate(observations: Observation, masks: NDArray[np.bool_]) -> object:
        scaling = model.get_vec_normalize_env()
        inputs, _ = policy.obs_to_tensor(scaling.normalize_obs(observations) if scaling else observations)
        policy.set_training_mode(False)
        with torch.no_grad():
            if hasattr(policy, "q_net"):
                return policy.q_net(inputs)
            return policy.get_distribution(inputs).distribution.logits

    rate.__name__ = type(model).__name__
    return rate


class CurveCallback(BaseCallback):
    """Calls `rl2048.log_curve` every so many steps and at the end, with the rules and observations of the training."""

    def __init__(self, path: StrPath, every: int = 10_000, *, games: int = 200, **options: Unpack[PlayOptions]) -> None:
        super().__init__()
        check_count("every", every)
        check_count("games", games)
        self._path, self._every, self._games, self._options = to_file("path", path), every, games, options
        self._logged, self._seconds, self._since = -1, 0.0, 0.0

    def _on_training_start(self) -> None:
        self._since = time.perf_counter()
        self._log()

    def _on_step(self) -> bool:
        if self.model.num_timesteps // self._every > self._logged // self._every:
            self._log()
        return True

    def _on_training_end(self) -> None:
        self._log()

    def _log(self) -> None:
        self._logged = self.model.num_timesteps
        self._seconds += time.perf_counter() - self._since
        [rules] = self.training_env.get_attr("rules", [0])
        by_axes: dict[int, Encoding] = {1: "flat", 2: "exponents", 3: "one_hot"}
        options: PlayOptions = {"rows": rules.rows, "columns": rules.columns, "goal": rules.goal}
        options["observation"] = by_axes[len(self.model.observation_space.shape or ())]
        if "four_chance" not in self._options:
            options["spawns"] = rules.spawns
        options.update(self._options)
        agent, seconds = as_agent(self.model), round(self._seconds, 3)
        [figures] = log_curve(self._path, self._logged, agent, games=self._games, seconds=seconds, **options)["agents"]
        for key in "win_rate", "mean_score":
            self.logger.record(f"validation/{key}", figures[key])
        self._since = time.perf_counter()
