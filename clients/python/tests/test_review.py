import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import rl2048

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "games.jsonl"
    rl2048.evaluate("random", games=2, record=path)
    return path


def test_an_analysis_is_that_of_the_command(recording, run, program, need, tmp_path):
    analysis = rl2048.analyze(recording)
    assert analysis == json.loads(program("analyze", recording, "--json"))
    assert str(analysis) == program("analyze", recording).rstrip()
    page = tmp_path / "review.html"
    other = rl2048.analyze(recording, agent=rl2048.load(run), depth=1, game=1, goal=64, four_chance=0.2, out=page)
    flags = "--agent", run.folder, "--depth", 1, "--game", 1, "--goal", 64, "--four-chance", 0.2
    assert other == json.loads(program("analyze", recording, "--json", *flags))
    assert "<html" in page.read_text()
    need("pandas")
    frame = analysis.to_pandas()
    assert frame[frame.game == 1].grade.tolist() == [move["grade"] for move in analysis["games"][1]["moves"]]


def test_regrets_tell_a_fatal_move_from_a_safe_one():
    # Up and left are illegal. Right loses whatever the new tile is, and down puts two pairs side by side.
    board = "2 4 16 4 / 4 2 4 8 / 16 32 8 32 / 64 128 256 0"
    regrets = rl2048.regrets(board)
    tiles = np.array(board.replace("/", "").split(), int).reshape(4, 4)
    assert (regrets == rl2048.regrets([tiles], tiles=True)[0]).all()
    assert regrets.tolist() == [1, pytest.approx(0.75, abs=0.25), 0, 1]
    assert rl2048.regrets("2 2 . / . . . / . . .").shape == (4,)
    assert rl2048.regrets(np.zeros((0, 4, 4))).shape == (0, 4)


def test_a_data_set_holds_each_turn_and_its_grade(recording, tmp_path):
    lessons, games = list(rl2048.dataset(recording)), rl2048.analyze(recording)["games"]
    for lesson, game in zip(lessons, games, strict=True):
        assert (lesson.player, lesson.game) == ("random", game["game"])
        assert [rl2048.MOVES[move] for move in lesson.moves] == [move["played"] for move in game["moves"]]
        assert (lesson.masks == rl2048.Env().afterstates(lesson.boards).legal).all()
        assert (lesson.masks == np.isfinite(lesson.values)).all()
        assert (lesson.regrets == rl2048.regrets(lesson.boards)).all()
        assert lesson.by.tolist() == [move["judge"] for move in game["moves"]]
        played = lesson.regrets[range(len(lesson.moves)), lesson.moves]
        assert played[:10] == pytest.approx([move["regret"] for move in game["moves"][:10]], abs=1e-6)
        assert np.median(np.where(lesson.masks, lesson.regrets, 0).max(1)) > 0.02, "too faint for a reward"

    out = tmp_path / "lessons.jsonl"
    for _ in range(2):
        assert rl2048.write_dataset(recording, out) == sum(len(lesson.moves) for lesson in lessons)
    last = json.loads(out.read_text().splitlines()[-1])
    assert last["board"] == np.where(lessons[1].boards[-1], 2 ** lessons[1].boards[-1].astype(int), 0).tolist()
    assert np.float32(last["regrets"]).tolist() == rl2048.regrets(last["text"]).tolist()
    assert [value is not None for value in last["values"]] == last["mask"]


def test_a_data_set_is_streamed_and_overwrites_nothing_else(recording, tmp_path):
    mixed, out = tmp_path / "mixed.jsonl", tmp_path / "out.jsonl"
    rl2048.evaluate("random", games=1, rows=2, columns=5, record=mixed)
    mixed.write_text(mixed.read_text() + recording.read_text() + "{broken\n")
    lessons = rl2048.dataset(mixed, teacher="greedy")
    assert [next(lessons).boards.shape[1:] for _ in range(3)] == [(2, 5), (4, 4), (4, 4)]
    with pytest.raises(rl2048.InputError, match="line 4"):
        next(lessons)
    for target, message in (out, "line 4"), (mixed, "something other than a data set"):
        with pytest.raises(rl2048.InputError, match=message):
            rl2048.write_dataset(mixed, target, teacher="greedy")
    assert list(tmp_path.iterdir()) == [mixed]


def test_the_example_of_a_language_model(tmp_path):
    printed = subprocess.check_output([sys.executable, EXAMPLES / "language_model.py", tmp_path], text=True)
    assert "model: an illegal answer ended" in printed
    assert f"Wrote {len((tmp_path / 'model-lessons.jsonl').read_text().splitlines())} boards" in printed
