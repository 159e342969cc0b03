"""A client that follows docs/model-files.md, over the official safetensors library.

Usage: client.py MODEL VECTORS. It requires the vectors' values to the bit, and prints their number.
"""

import json
import sys
import zlib

import numpy as np
from safetensors import safe_open

F = np.float32
MOVES = ["up", "right", "down", "left"]

path, vectors = sys.argv[1:]
with open(path, "rb") as raw:
    data = raw.read()
with safe_open(path, "numpy") as file:
    meta = file.metadata()
    tensors = {name: file.get_tensor(name) for name in file.keys()}
assert (meta["format"], meta["kind"]) == ("rl2048", "ntuple")
assert meta["format_version"] in ("1", "2", "3")
assert f"{zlib.crc32(data[:34] + b'00000000' + data[42:]):08x}" == meta["crc32"]
rules, objective, network = (json.loads(meta[key]) for key in ("rules", "objective", "network"))
R, C = rules["rows"], rules["columns"]
STRIDE = C if max(R, C) > 4 else 4
rows = [[STRIDE * r + c for c in range(C)] for r in range(R)]
columns = [[STRIDE * r + c for r in range(R)] for c in range(C)]


def weight(name, i):
    if meta["dtype"] == "f32":
        return tensors[name][i]
    return F(tensors[name][i]) * tensors[name + ".scale"][i // 128]


def tiles(board):
    return [2**e if e else 0 for e in board]


def slide(board, move):
    after, points = [0] * len(board), 0
    for line in columns if move in ("up", "down") else rows:
        line = line if move in ("up", "left") else line[::-1]
        rest = [board[cell] for cell in line if board[cell]]
        for cell in line:
            if rest:
                after[cell] = rest.pop(0)
                if rest and rest[0] == after[cell]:
                    points += 2 ** (rest.pop(0) + 1)
                    after[cell] = min(after[cell] + 1, 30)
    return after, points


def phase(phases, board):
    measure = sum(tiles(board)) if phases.get("by") == "sum" else max(tiles(board))
    return sum(measure >= start for start in phases.get("from", []))


def image(s, cell):
    r, c = divmod(cell, STRIDE)
    c = C - 1 - c if s & 1 else c
    r = R - 1 - r if s & 2 else r
    return STRIDE * c + r if s & 4 else STRIDE * r + c


def output(after):
    stage, after = phase(network["stages"], after), tiles(after)
    images = (8 if R == C else 4) if network["symmetric"] else 1
    sums = [F(0)] * 4
    for t, cells in enumerate(network["tuples"]):
        view = network["views"][t] if "views" in network else [2**e for e in range(1, network["radix"])]
        for s in range(images):
            symbols = [sum(after[image(s, cell)] >= start for start in view) for cell in cells]
            index = sum(symbol * (len(view) + 1) ** i for i, symbol in enumerate(symbols))
            sums[(t * images + s) % 4] += weight(f"stage{stage}.tuple{t}", index)
    return (sums[0] + sums[1]) + (sums[2] + sums[3])


def exp(s):
    x = min(max(s, F(-40)), F(40)) * F(1.44269504)
    k = np.rint(x)
    f = x - k
    g = f * f
    tail = (F(0.24022349) + f * F(0.05550357)) + g * (F(0.00966637) + f * F(0.00133908))
    return ((F(1) + f * F(0.69314718)) + g * tail) * F(2.0 ** int(k))


def value(after):
    s, function = output(after), objective["output"]
    low, high = F(function["low"]), F(function["high"])
    return high - (high - low) / (F(1) + exp(s)) if function["logistic"] else s


def potential(weights, board):
    pairs = [[(board[a], board[b]) for a, b in zip(line, line[1:])] for line in rows + columns]
    features = {
        "smoothness": -sum(abs(a - b) for line in pairs for a, b in line if a and b),
        "monotonicity": -sum(min(sum(max(b - a, 0) for a, b in line), sum(max(a - b, 0) for a, b in line)) for line in pairs),
        "empty": sum(board[cell] == 0 for row in rows for cell in row),
        "corner": max(board) in (board[row[c]] for row in (rows[0], rows[-1]) for c in (0, -1)),
    }
    total = F(0)
    for name, feature in features.items():
        total += F(weights[name]) * F(feature)
    return total


def worth(board, move):
    after, points = slide(board, move)
    if after == board:
        return None
    p = phase(objective["phases"], after)
    terms, milestones = objective["terms"][p], F(0)
    for earlier in objective["terms"][1 : p + 1]:
        milestones += F(earlier["milestone"])
    gain = (F(terms["score"]) * F(points) + F(terms["survival"])) + milestones
    if max(tiles(board)) < objective["goal"] <= max(tiles(after)):
        return gain
    discount = F(terms["discount"])
    return (gain + discount * potential(terms["potential"], after)) + discount * value(after)


def rate(board):
    worths, function = [worth(board, move) for move in MOVES], objective["output"]
    wins = [max(tiles(board)) < rules["goal"] <= max(tiles(slide(board, move)[0])) for move in MOVES]
    if not (function["logistic"] and any(wins)):
        return worths
    low, high = F(function["low"]), F(function["high"])
    delayed = high - (high - low) * F(2.0**-20)
    return [high if won else w if w is None else min(w, delayed) for w, won in zip(worths, wins)]


with open(vectors) as lines:
    for count, line in enumerate(lines, 1):
        vector = json.loads(line)
        board = [max(tile.bit_length() - 1, 0) for tile in vector["board"]]
        worths = rate(board)
        assert worths == [None if v is None else F(v) for v in vector["values"]], (vector, worths)
        legal = [w for w in worths if w is not None]
        assert vector["move"] == (MOVES[worths.index(max(legal))] if legal else None), vector
print(count)
