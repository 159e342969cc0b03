"""Shows what action masks and afterstates are worth: one small net learns by TD in three ways, from as many steps.

python afterstates.py [UPDATES [SEEDS]]
"""

import statistics
import sys
import time
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

import rl2048

UPDATES = int(sys.argv[1]) if len(sys.argv) > 1 else 1500
SEEDS = int(sys.argv[2]) if len(sys.argv) > 2 else 3
GAMES, DISCOUNT, EXPLORATION = 128, 0.99, 0.05
POINT = 0.002  # what a point is worth to a net, whose outputs should stay near 1
ILLEGAL_PENALTY = 8  # about one move's points

rules = rl2048.Env(observation="flat")
planes = rules.rules.planes


class Learner:
    """Q-learning on boards: the net has an output for each move."""

    outputs = 4

    def __init__(self, *, masked: bool) -> None:
        self.masked = masked
        self.net = torch.nn.Sequential(
            torch.nn.Linear(planes * 16, 64), torch.nn.ReLU(), torch.nn.Linear(64, self.outputs)
        )

    def rate(self, boards: NDArray[np.uint8]) -> torch.Tensor:
        """Returns the points that it expects from each move on."""
        ratings: torch.Tensor = self.net(torch.from_numpy(rl2048.one_hot(boards, planes)).flatten(1))
        return ratings

    def __call__(self, boards: NDArray[np.uint8], masks: NDArray[np.bool_]) -> torch.Tensor:
        return self.rate(boards)  # `evaluate` plays the best legal move, however the net was trained


class AfterstateLearner(Learner):
    """The net rates the board that a move leaves, before the new tile. So it need not learn how tiles slide."""

    outputs = 1

    def rate(self, boards: NDArray[np.uint8]) -> torch.Tensor:
        after = rules.afterstates(boards)
        later: torch.Tensor = self.net(torch.from_numpy(after.observations)).squeeze(-1)
        return POINT * torch.from_numpy(after.rewards) + DISCOUNT * later


def train(learner: Learner, seed: int) -> Learner:
    games = rl2048.VectorEnv(GAMES, autoreset_mode="SameStep", illegal_penalty=ILLEGAL_PENALTY)
    optimiser = torch.optim.Adam(learner.net.parameters(), 3e-3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.1, UPDATES)

    def allowed(ratings: torch.Tensor) -> torch.Tensor:
        return ratings.masked_fill(torch.from_numpy(~games.action_masks()), -torch.inf) if learner.masked else ratings

    boards = games.reset(seed=seed * GAMES)[0]
    for _update in range(UPDATES):
        ratings = learner.rate(boards)
        explores = torch.rand(GAMES, 1) < EXPLORATION
        moves = allowed(torch.where(explores, torch.rand(GAMES, 4), ratings)).argmax(1)
        boards, rewards, terminated, truncated, _ = games.step(moves)
        with torch.no_grad():
            later = allowed(learner.rate(boards)).amax(1) * torch.from_numpy(~(terminated | truncated))
        errors = POINT * torch.from_numpy(rewards) + DISCOUNT * later - ratings[range(GAMES), moves]
        optimiser.zero_grad()
        errors.square().mean().backward()
        optimiser.step()
        schedule.step()
    return learner


torch.set_num_threads(1)
ways: dict[str, Any] = {
    "no masks": lambda: Learner(masked=False),
    "masks": lambda: Learner(masked=True),
    "masks, afterstates": lambda: AfterstateLearner(masked=True),
}
print(f"Mean scores in 500 games, after {UPDATES * GAMES:,} steps:")
for name, make in ways.items():
    # Whether a method helps is a question about training runs, so it takes several seeds and not only many games.
    scores = []
    for seed in range(1, SEEDS + 1):
        torch.manual_seed(seed)
        scores.append(rl2048.evaluate(train(make(), seed), games=500)["agents"][0]["mean_score"])
    print(f"{name:20}{statistics.mean(scores):7,.0f}   by seed: {'  '.join(f'{score:,.0f}' for score in scores)}")
for agent in rl2048.evaluate("random", "greedy", games=500)["agents"]:
    print(f"{agent['name']:20}{agent['mean_score']:7,.0f}")
print(f"Python took {time.process_time():.0f} s of CPU time.")
