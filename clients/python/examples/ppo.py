"""Trains PPO from Stable-Baselines3 on the game's points, with and without shaping, and compares the two.

python ppo.py [STEPS]
"""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecNormalize

import rl2048
from rl2048.sb3 import VecEnv

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 300_000
RECIPES = {"plain": None, "shaped": Path(__file__).with_name("shaped.yaml")}
SEEDS = (1, 2, 3)
STUDENT_95 = 4.303  # for three seeds


def train(recipe: Path | None, seed: int) -> Callable[..., NDArray[np.float32]]:
    # PPO knows no action masks, so an illegal move costs it about one move's points.
    games = VecEnv(128, recipe=recipe, observation="one_hot", illegal_penalty=8)
    scaled = VecNormalize(games, norm_obs=False, gamma=0.99)
    model = PPO("MlpPolicy", scaled, gamma=0.99, n_steps=32, batch_size=512, n_epochs=4, learning_rate=1e-3, seed=seed)
    model.learn(STEPS)

    def logits(observations: NDArray[np.float32], masks: NDArray[np.bool_]) -> NDArray[np.float32]:
        with torch.no_grad():
            return np.asarray(model.policy.get_distribution(torch.from_numpy(observations)).distribution.logits)

    return logits


torch.set_num_threads(1)
nets = {f"{name} {seed}": train(recipe, seed) for name, recipe in RECIPES.items() for seed in SEEDS}
report = rl2048.evaluate(*nets.values(), "greedy", "random", names=[*nets, "greedy", "random"], observation="one_hot")

scores = {}
for agent in report["agents"]:
    scores[agent["name"]], (low, high) = agent["mean_score"], agent["mean_score_ci95"]
    print(f"{agent['name']:10} mean score {agent['mean_score']:.0f} ({low:.0f} to {high:.0f}), {agent['wins']} wins")

# Whether shaping helps is a question about training runs, so the interval is over seeds and not over games.
gains = [scores[f"shaped {seed}"] - scores[f"plain {seed}"] for seed in SEEDS]
gain, margin = statistics.mean(gains), STUDENT_95 * statistics.stdev(gains) / len(SEEDS) ** 0.5
print(f"Shaping adds {gain:.0f} points ({gain - margin:.0f} to {gain + margin:.0f}).")
print(f"Python took {time.process_time():.0f} s of CPU time.")
