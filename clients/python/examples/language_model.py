"""Tests a language model on 2048, rewards its answers, and makes a data set to train it on.

python language_model.py [FOLDER]

A script stands in for the model, so this needs no network. Put yours in `ask`.
"""

import random
import sys
from pathlib import Path

import gymnasium
import numpy as np
from numpy.typing import NDArray

import rl2048

FOLDER = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
chance = random.Random(1)


def ask(prompt: str) -> str:
    """Names a legal move, but now and then it rambles."""
    legal = prompt.splitlines()[-1].removeprefix("Answer with one of: ").split(", ")
    return "Let me think." if chance.random() < 0.005 else legal[-1]


def prompt_for(board: str, mask: NDArray[np.bool_]) -> str:
    legal = [word for word, allowed in zip(rl2048.MOVES, mask, strict=True) if allowed]
    return f"You play 2048.\n{board}\nAnswer with one of: {', '.join(legal)}"


def model(boards: list[str], masks: NDArray[np.bool_]) -> list[str]:
    return [ask(prompt_for(board, mask)) for board, mask in zip(boards, masks, strict=True)]


# Test it on the games that our agents play, and see why it loses.
games = FOLDER / "model-games.jsonl"
print(rl2048.evaluate(model, games=10, observation="text", illegal="lose", record=games), end="\n\n")
print(rl2048.analyze(games), end="\n\n")

# For reinforcement learning, each answer can have a reward of its own, from 0 to 1.
env = gymnasium.make("rl2048/Game-v0", observation="text", illegal="lose")
board, info = env.reset(seed=1)
rewards, over = [], False
while not over:
    answer = ask(prompt_for(board, info["action_mask"]))
    regrets = dict(zip(rl2048.MOVES, rl2048.regrets(board).tolist(), strict=True))
    rewards.append(1 - regrets.get(answer, 1))
    board, _, over, _, info = env.step(answer)
print(f"Its {len(rewards)} answers in one more game earned {np.mean(rewards):.2f} on average.")

# For supervised learning, each board that it met gets our player's move and values.
lessons = FOLDER / "model-lessons.jsonl"
print(f"Wrote {rl2048.write_dataset(games, lessons)} boards to {lessons}.")
