import json
import os
import pickle
import shutil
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


def test_tables_with_views(tmp_path):
    recipe = tmp_path / "views.yaml"
    recipe.write_text("""{workers: 1, train: {episodes: 5}, validation: {games: 0}, objective: {kind: score},
        network: {views: {coarse: [2, 8]}, tuples: {coarse: ["0123"]}}}""")
    agent = rl2048.load(rl2048.train(recipe, out=tmp_path / "run"))
    [(name, view)] = agent.views().items()
    assert view[:6].tolist() == [0, 1, 1, 2, 2, 2]
    table = np.zeros_like(agent.tables()[name])
    table[*view[[1, 3, 2, 1]]] = 20  # the bottom row after a move down
    assert agent.with_tables({name: table}).values(EXPONENTS)[2] == 20


def test_advice_never_rests_on_tiles_that_look_alike(run):
    agent, late = rl2048.load(run), "4096 2048 256 64 / 4 8 16 2 / 0 2 0 0 / 0 0 0 0"
    advice = agent.advise(["2 2 4 0 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2", late])
    assert advice.by[0] == agent.name != advice.by[1]
    assert (advice.values[0] == agent.values(EXPONENTS)).all()
    assert (advice.values[1] == rl2048.load(advice.by[1]).values(late)).all()
    assert (advice.values[1] != agent.values(late)).any()
    with pytest.warns(UserWarning, match=f"cannot tell tiles above 2048 apart, so {advice.by[1]} rates"):
        assert agent.moves(late) == advice.moves[1]


@pytest.mark.parametrize("dtype", ["f32", "i8"])
def test_an_agent_keeps_the_weights_that_it_loaded(run, tmp_path, dtype):
    path, other = tmp_path / "mine.safetensors", tmp_path / "other.safetensors"
    rl2048.load(run).save(path, dtype)
    agent, relay = rl2048.load(path), rl2048.load(f"{path}+default@64:depth=2")
    values, deeper, score = agent.values(EXPONENTS), relay.values(EXPONENTS), rl2048.evaluate(path, games=3)
    agent.with_tables({name: -table for name, table in agent.tables().items()}).save(other)
    for change in lambda: shutil.copy(other, path), path.unlink:
        change()
        agent.close()  # as Ctrl-C and a fork do
        assert (agent.values(EXPONENTS) == values).all()
        assert (pickle.loads(pickle.dumps(relay)).values(EXPONENTS) == deeper).all()
        assert rl2048.evaluate(agent, games=3)["agents"][0]["mean_score"] == score["agents"][0]["mean_score"]
    agent.save(path)
    assert (path.stat().st_size < other.stat().st_size / 2) == (dtype == "i8")


def test_mistakes_with_agents(run, tmp_path):
    agent, notes = rl2048.load(run), tmp_path / "notes.txt"
    notes.write_text("mine")
    for call, message in [
        (lambda: rl2048.load("defualt"), "did you mean default"),
        (lambda: rl2048.load(notes), "notes.txt"),
        (lambda: rl2048.load("greedy", rows="3"), "^rows cannot be this string"),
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
