"""Teaches a PyTorch net to imitate the shipped model `default`, and compares it with its teacher.

python imitate.py [UPDATES]
"""

import sys
import time

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray

import rl2048

UPDATES = int(sys.argv[1]) if len(sys.argv) > 1 else 8000
GAMES = 256

torch.set_num_threads(1)
torch.manual_seed(1)
teacher = rl2048.load("default")
rules = rl2048.Env(observation="one_hot")

# The net rates afterstates, as the teacher does, so it need not learn how tiles slide.
net = torch.nn.Sequential(
    torch.nn.Flatten(-3),
    torch.nn.Linear(teacher.rules.planes * 16, 128),
    torch.nn.ReLU(),
    torch.nn.Linear(128, 32),
    torch.nn.ReLU(),
    torch.nn.Linear(32, 1),
)
optimiser = torch.optim.Adam(net.parameters(), 3e-3)
schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, UPDATES)


def student(boards: NDArray[np.uint8]) -> torch.Tensor:
    after = rules.afterstates(boards)
    ratings = net(torch.from_numpy(after.observations)).squeeze(-1)
    return ratings.masked_fill(torch.from_numpy(~after.legal), -torch.inf)


def imitation(boards: NDArray[np.uint8], masks: NDArray[np.bool_]) -> torch.Tensor:
    return student(boards)


games = gymnasium.make_vec("rl2048/Game-v0", GAMES, autoreset_mode="SameStep")
boards, _ = games.reset(seed=1)
for _update in range(UPDATES):
    ratings, taught = student(boards), teacher.moves(boards)
    optimiser.zero_grad()
    torch.nn.functional.cross_entropy(ratings, torch.from_numpy(taught)).backward()
    optimiser.step()
    schedule.step()
    # The student plays half the games, so that it is also taught how to recover from its own mistakes.
    moves = np.where(np.arange(GAMES) % 2, taught, ratings.argmax(-1).numpy())
    boards = games.step(moves)[0]

print(rl2048.evaluate(imitation, teacher, "greedy"))
print(f"Python took {time.process_time():.0f} s of CPU time.")
