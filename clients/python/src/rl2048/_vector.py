"""Many games in one message, as a Gymnasium vector environment."""

import copy
from collections.abc import Sequence
from typing import Any, Self, Unpack

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._actions import MOVES, to_moves
from ._boards import Observation, observation_space
from ._child import InputError
from ._games import INFO, NEW_GAME, RENDER_MODES, Afterstates, GameOptions, Games, Records, ended

Seeds = int | Sequence[int | None] | None


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """What `gymnasium.make_vec("rl2048/Game-v0")` returns. It plays the games that separate environments would."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 8}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Unpack[GameOptions],
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self._games = Games(num_envs, max_episode_steps, **options)
        self.num_envs, self.rules, self.render_mode = num_envs, self._games.rules, self._games.render_mode
        self.single_observation_space = observation_space(self.rules, self._games.encoding)
        self.single_action_space = gymnasium.spaces.Discrete(len(MOVES))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def np_random(self) -> np.random.Generator:
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        """The tiles to come then follow from that generator."""
        self._np_random, self._np_random_seed = value, -1
        self._games.draw_from(value)

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """Starts the games, or those of `options["reset_mask"]`. With one seed, game i gets that seed plus i."""
        super().reset(seed=seed if isinstance(seed, int) else None)
        options = dict(options or {})
        which = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, np.bool_)))
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise InputError(f"reset_mask must be {self.num_envs} booleans, not {which.dtype} of shape {which.shape}")
        self._games.reset(self._each_seed(seed), options, self.np_random, which)
        records = self._games.records
        return self._observe(records), _infos(records, which.copy())

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        commands = to_moves(actions, self.num_envs, lenient=self._games.lenient)
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            commands = np.where(ended(self._games.records), NEW_GAME, commands)
        records = stepped = self._games.step(commands)
        finals: dict[str, Any] = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and (over := ended(stepped)).any():
            last = np.full(self.num_envs, None, object)
            for game in np.flatnonzero(over):
                last[game] = self._games.observe(stepped["board"][game])
            finals = {"final_obs": last, "_final_obs": over, "final_info": _infos(stepped, over), "_final_info": over}
            records = self._games.restart(over)
        return (
            self._observe(records),
            stepped["reward"].astype(np.float64),
            stepped["terminated"].copy(),
            stepped["truncated"].copy(),
            _infos(records, np.ones(self.num_envs, np.bool_)) | finals,
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Tells for each game and each of the four moves whether it is legal."""
        return self._games.masks()

    def afterstates(self) -> Afterstates:
        """Tells what each move would do in each game, without making one."""
        return self._games.afterstates(self._games.records)

    def reseed(self, seed: Seeds) -> None:
        """Changes the tiles to come."""
        self._games.reseed(self._each_seed(seed))

    def render(self) -> Any:
        return tuple(self._games.render()) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_games"):  # Gymnasium also closes an environment that failed to be made
            self._games.close()

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _games=copy.copy(self._games))
        return twin

    def _observe(self, records: Records) -> Observation:
        observations = self._games.observe(records["board"])
        return tuple(observations) if self._games.encoding == "text" else observations

    def _each_seed(self, seed: Seeds) -> Sequence[int | None]:
        if isinstance(seed, int | np.integer):
            return range(seed, int(seed) + self.num_envs)
        return [None] * self.num_envs if seed is None else seed


def _infos(records: Records, present: NDArray[np.bool_]) -> dict[str, Any]:
    infos: dict[str, Any] = {}
    for key in (*INFO, "action_mask"):
        infos[key], infos[f"_{key}"] = records[key].copy(), present
    return infos
