import json
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

import rl2048

TILES = np.array([[2, 2, 4, 0], [0, 0, 0, 0], [0, 8, 0, 0], [0, 0, 0, 2]])
EXPONENTS = np.log2(TILES.clip(1)).astype(int)


def test_values_are_those_of_the_move_command(program):
    depth = 2
    advice = json.loads(program("move", "default", "--json", "--depth", depth, stdin=str(TILES.tolist())))
    with rl2048.load("default") as agent:
        agent.values(EXPONENTS, 1)
        values = agent.values([EXPONENTS] * 5, depth)
        assert (values == np.float32([advice["moves"][move]["value"] for move in rl2048.MOVES])).all()
        assert rl2048.MOVES[agent.moves(TILES, depth, tiles=True)] == advice["move"]


def test_baselines_and_other_rules():
    agent = pickle.loads(pickle.dumps(rl2048.load("greedy", rows=2, columns=5, spawns={2: 0.5, 8: 0.5})))
    assert (agent.kind, agent.rules.spawns) == ("baseline", {2: 0.5, 8: 0.5})
    values = agent.values([[[1, 1, 0, 0, 0], [0] * 5], [[0] * 5] * 2])
    assert np.isfinite(values).tolist() == [[False, True, True, True], [False] * 4]
    assert agent.values(np.zeros((0, 2, 5))).shape == (0, 4)


def test_tables_can_be_read_changed_and_saved(run, tmp_path):
    agent = rl2048.load(run)
    tables = agent.tables()
    assert agent.tuples() == {"stage0.tuple0": (0, 1, 2, 3), "stage0.tuple1": (0, 4, 5)}
    assert (agent.with_tables(tables).values(EXPONENTS) == agent.values(EXPONENTS)).all()

    for table in tables.values():
        table[...] = 0
    tables["stage0.tuple0"][2, 2, 0, 0] = 1000  # the top row after a move to the left, or mirrored after one right
    tables["stage0.tuple0"][1, 3, 2, 1] = 20  # the bottom row after a move down
    agent.with_tables(tables).save(tmp_path / "edited.safetensors")
    values = rl2048.load(tmp_path / "edited.safetensors").values(EXPONENTS)
    assert values[1:].tolist() == [1004, 20, 1004]
    assert agent.tables()["stage0.tuple0"][2, 2, 0, 0] != 1000


def test_mistakes_with_agents(run, tmp_path):
    agent, notes = rl2048.load(run), tmp_path / "notes.txt"
    notes.write_text("mine")
    for call, message in [
        (lambda: rl2048.load("defualt"), "did you mean default"),
        (lambda: rl2048.load(notes), "notes.txt"),
        (lambda: rl2048.load(run, rows=3), "cannot play on 3x4"),
        (lambda: rl2048.load("greedy").tables(), "has no tables"),
        (lambda: agent.values(EXPONENTS, 99), "depth"),
        (lambda: agent.values(TILES * 16), "is not an exponent"),
        (lambda: agent.values(rl2048.one_hot(EXPONENTS, 18)), "one-hot"),
        (lambda: agent.with_tables({"stage0.tuple1": np.zeros(3)}), "has shape"),
        (lambda: agent.with_tables({"stage0.tuple1": np.full((12,) * 3, np.nan)}), "NaN"),
        (lambda: agent.save(notes), "notes.txt"),
    ]:
        with pytest.raises(rl2048.InputError, match=message):
            call()
    assert notes.read_text() == "mine"


def test_training_is_saved_when_interrupted_and_resumes(run, tmp_path):
    assert run.episodes == 200
    with pytest.raises(rl2048.InputError, match="run"):
        rl2048.train(run, out=run)

    def interrupt(so_far):
        if so_far.episodes:
            raise KeyboardInterrupt

    recipe = Path(run.folder).parent / "tiny.yaml"
    with pytest.raises(KeyboardInterrupt):
        rl2048.train(recipe, {"train.episodes": 10**9}, out=tmp_path, progress=interrupt)
    assert "latest.safetensors" in os.listdir(tmp_path)
    with pytest.warns(UserWarning, match="train.episodes"):
        assert rl2048.train(tmp_path, {"train.episodes": 1}, resume=True).episodes > 1
