"""Exports models as ONNX, plays whole games from the files, and checks every position against `rl2048 move`."""

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

MOVES = ["up", "right", "down", "left"]
TOLERANCE = 1e-4  # of a value's size; moves that are this close are a near tie

Board = NDArray[np.int64]


def slide(board: Board, move: int) -> Board:
    after = np.zeros_like(board)
    for line, result in zip(np.rot90(board, move + 1), np.rot90(after, move + 1), strict=True):
        tiles, merged = [tile for tile in line.tolist() if tile], []
        while tiles:
            tile = tiles.pop(0)
            merged.append(tile + tiles.pop(0) if tiles[:1] == [tile] else tile)
        result[: len(merged)] = merged
    return after


def spawn(board: Board, chance: random.Random) -> Board:
    board.flat[chance.choice(np.flatnonzero(board == 0).tolist())] = 4 if chance.random() < 0.1 else 2
    return board


def play(path: Path, games: int, until: int) -> tuple[list[Board], NDArray[np.float32]]:
    """Returns every position of some games, which are played at once, and its move values."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    rules, chance = json.loads(session.get_modelmeta().custom_metadata_map["rules"]), random.Random(1)
    boards = [spawn(spawn(np.zeros((rules["rows"], rules["columns"]), np.int64), chance), chance) for _ in range(games)]
    seen, rated = [], []
    while boards:
        (values,) = session.run(["move_values"], {"board": np.reshape(boards, (len(boards), -1))})
        seen += boards
        rated.append(values)
        afters = [slide(b, v.argmax()) for b, v in zip(boards, values, strict=True) if v.max() > -np.inf]
        boards = [spawn(after, chance) for after in afters if after.max() < until]
    return seen, np.concatenate(rated)


def check(model: str, folder: Path, games: int, until: int) -> None:
    path = folder / "agent.onnx"
    subprocess.run(["rl2048", "export", model, "--out", path], check=True, stdout=subprocess.DEVNULL)
    boards, values = play(path, games, until)
    text = "".join(" / ".join(" ".join(map(str, row)) for row in board.tolist()) + "\n" for board in boards)
    printed = subprocess.run(
        ["rl2048", "move", model, "--depth=1", "--json"], input=text, text=True, check=True, stdout=subprocess.PIPE
    )
    advice = [json.loads(line)["moves"] for line in printed.stdout.splitlines()]
    wanted = np.array([[moves[move]["value"] if moves[move] else -np.inf for move in MOVES] for moves in advice])

    np.testing.assert_allclose(values, wanted, rtol=TOLERANCE, err_msg=model)
    ties = np.count_nonzero(values.argmax(axis=1) != wanted.argmax(axis=1))
    largest = max(board.max() for board in boards)
    assert largest >= 256, f"{model} gets no further than {largest}"
    print(f"{model}: {path.stat().st_size} bytes; {len(boards)} positions up to {largest}; {ties} near ties")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--until", type=int, default=2048, help="the tile that ends a game")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for model in args.models:
            check(model, Path(folder), args.games, args.until)


if __name__ == "__main__":
    main()
