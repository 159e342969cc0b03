"""One game, as a Gymnasium environment."""

import copy
from typing import Any, Self, SupportsIndex, Unpack

import gymnasium
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._actions import MOVES, to_move
from ._boards import Observation, observation_space
from ._games import RENDER_MODES, Afterstates, GameOptions, Games


class Env(gymnasium.Env[Observation, SupportsIndex | str]):
    """What `gymnasium.make("rl2048/Game-v0")` returns. It can be copied and pickled in the middle of a game."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 8}  # noqa: RUF012

    def __init__(self, **options: Unpack[GameOptions]) -> None:
        self._games = Games(1, None, **options)
        self.rules, self.render_mode = self._games.rules, self._games.render_mode
        self.observation_space = observation_space(self.rules, self._games.encoding)
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))

    @property
    def np_random(self) -> np.random.Generator:
        return super().np_random

    @np_random.setter
    def np_random(self, value: np.random.Generator) -> None:
        """The tiles to come then follow from that generator."""
        self._np_random, self._np_random_seed = value, -1
        self._games.draw_from(value)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts a game: from `options["board"]` (tile values) or `options["exponents"]`, or else with two tiles."""
        super().reset(seed=seed)
        self._games.reset([seed], options, self.np_random)
        records = self._games.records
        return self._games.observe(records["board"][0]), self._games.infos(records)[0]

    def step(self, action: SupportsIndex | str) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        records = self._games.step(to_move(action, lenient=self._games.lenient))
        return (
            self._games.observe(records["board"][0]),
            records["reward"].item(),
            records["terminated"].item(),
            records["truncated"].item(),
            self._games.infos(records)[0],
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Tells for each of the four moves whether it is legal."""
        return np.asarray(self._games.masks()[0])

    def afterstates(self, boards: ArrayLike | None = None) -> Afterstates:
        """Tells what each move would do, in this game or on any batch of boards of exponents."""
        return self._games.afterstates(
            self._games.records.reshape(()) if boards is None else self._games.starts(boards)
        )

    def reseed(self, seed: int) -> None:
        """Changes the tiles to come. A search calls this on its copies, which would otherwise know the future."""
        self._games.reseed([seed])

    def render(self) -> Any:
        return self._games.render()[0] if self.render_mode else None

    def close(self) -> None:
        self._games.close()

    def __copy__(self) -> Self:
        """Returns a game of its own that shares the spaces, which is faster than a deep copy."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _games=copy.copy(self._games))
        return twin
