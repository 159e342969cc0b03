"""Prints the steps a second of the Python environment, as docs/python.md gives them. It needs the package rl2048."""

import statistics
import time
from collections.abc import Callable

import gymnasium
import numpy as np

import rl2048  # noqa: F401

ROUNDS = 5
random = np.random.default_rng(1)


def one_game(steps: int = 30_000) -> float:
    env, actions = gymnasium.make("rl2048/Game-v0"), random.integers(4, size=steps)
    env.reset(seed=1)
    began = time.perf_counter()
    for action in actions:
        if env.step(action)[2]:
            env.reset()
    return steps / (time.perf_counter() - began)


def many_games(games: int = 1024, steps: int = 2000) -> float:
    envs, actions = gymnasium.make_vec("rl2048/Game-v0", games), random.integers(4, size=(steps, games))
    envs.reset(seed=1)
    began = time.perf_counter()
    for batch in actions:
        envs.step(batch)
    return games * steps / (time.perf_counter() - began)


measures: dict[str, Callable[[], float]] = {"1 game": one_game, "1,024 games": many_games}
for name, measure in measures.items():
    rates = [measure() for _ in range(ROUNDS)]
    print(f"{name}: {statistics.median(rates):,.0f} steps a second ({min(rates):,.0f} to {max(rates):,.0f})")
