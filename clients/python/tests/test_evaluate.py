import csv
import json
import pickle
import re

import numpy as np
import pytest

import rl2048

TIMES = ("moves_per_second", "seconds_per_move")


def without_times(report):
    return {**report, "agents": [{k: v for k, v in agent.items() if k not in TIMES} for agent in report["agents"]]}


def first_legal(observations, masks):
    return masks.argmax(1)


def test_a_function_plays_the_games_of_eval(run, program):
    teacher, batches = rl2048.load(run), []

    def mine(boards, masks):
        batches.append(len(boards))
        assert (np.isfinite(teacher.values(boards)) == masks).all()
        return teacher.moves(boards)

    wanted = json.loads(program("eval", run.folder, "random", "--games", 40, "--seed", 3, "--max-moves", 90, "--json"))
    got = rl2048.evaluate(mine, "random", games=40, seed=3, max_moves=90, names=[run.folder, "random"])
    del wanted["agents"][0]["depth"]
    assert without_times(got) == without_times(wanted)
    assert batches[0] == 40


def test_numbers_for_each_move_and_other_rules():
    def prefers_up(observations, masks):
        assert observations.shape[1:] == (12, 2, 5)
        return np.full(masks.shape, -np.inf)

    options = {"games": 6, "rows": 2, "columns": 5, "goal": 64, "observation": "one_hot", "workers": 2}
    first, second = rl2048.evaluate(prefers_up, first_legal, **options)["agents"]
    assert first["name"] == "prefers_up"
    assert first["mean_score"] == second["mean_score"] > 0


@pytest.mark.parametrize(
    ("function", "error", "message"),
    [
        (lambda boards, masks: np.zeros(len(boards), int), rl2048.AgentError, "chose up, an illegal.*\nThe board: "),
        (lambda boards, masks: None, rl2048.AgentError, "must be 5 integers"),
        (lambda boards, masks: ["north"] * 5, rl2048.AgentError, "action 0 is 'north'"),
        (lambda boards, masks: masks * np.nan, rl2048.AgentError, "NaN"),
        (lambda boards, masks: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_a_function_that_fails(function, error, message):
    with pytest.raises(error, match=message):
        rl2048.evaluate(function, games=5)


def test_an_illegal_answer_can_lose_its_game():
    def words(boards, masks):
        assert all(isinstance(board, str) for board in boards)
        return [rl2048.MOVES[move].upper() for move in masks.argmax(1)]

    def up(boards, masks):
        return ["up"] * len(boards)

    def mute(boards, masks):
        return [None, "hmm", 4][: len(boards)]

    result = rl2048.evaluate(words, first_legal, up, mute, games=3, observation="text", illegal="lose")
    assert [agent["forfeits"] for agent in result["agents"]] == [0, 0, 3, 3]
    moves = [agent["moves"] for agent in result["agents"]]
    assert moves[0] == moves[1] > moves[2] > moves[3] == 0


def test_a_result_is_a_table_and_a_data_frame(program, need):
    def timeless(table):
        return re.sub(r"\S+ [num]s\b", "", table).split()

    result = pickle.loads(pickle.dumps(rl2048.evaluate("random", "greedy", games=20)))
    assert timeless(str(result)) == timeless(program("eval", "random", "greedy", "--games", 20))
    need("pandas")
    result = rl2048.evaluate("random", "greedy", games=20, names=["-1", "NA"])
    assert result.to_pandas()[["name", "mean_score"]].values.tolist() == [
        [agent["name"], agent["mean_score"]] for agent in reversed(result["agents"])
    ]


def test_the_recording_is_that_of_eval(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    program("eval", "greedy", "--games", 9, "--goal", 256, "--only-lost", "--record", "theirs.jsonl")
    rl2048.evaluate("greedy", games=9, goal=256, only_lost=True, record="ours.jsonl")
    assert (tmp_path / "ours.jsonl").read_text() == (tmp_path / "theirs.jsonl").read_text() != ""

    def breaks_down(boards, masks, answers=iter(range(500))):  # noqa: B008
        return first_legal(boards, masks) + 0 * next(answers)

    with pytest.raises(StopIteration):
        rl2048.evaluate(breaks_down, batch=1, record="part.jsonl")
    assert len((tmp_path / "part.jsonl").read_text().splitlines()) >= 1


def test_a_curve_goes_into_a_report(program, tmp_path):
    path, small = tmp_path / "curves" / "mine.csv", {"games": 10, "rows": 3, "columns": 3, "goal": 64}
    for moves, agent in (0, "random"), (500, first_legal), (0, "greedy"):
        rl2048.log_curve(path, moves, agent, **small)
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [(row["run"], row["moves"]) for row in rows] == [("1", "0"), ("1", "500"), ("2", "0")]
    [wanted] = rl2048.evaluate("greedy", validation=True, **small)["agents"]
    assert (float(rows[2]["mean_score"]), float(rows[2]["reach_64"])) == (wanted["mean_score"], wanted["win_rate"])
    program("report", path, "--games", 0, "--out", tmp_path / "report.html")
    assert "a win is the tile 64" in (tmp_path / "report.html").read_text()
    for other, message in (path, "has the rules"), (tmp_path / "report.html", "something other than a curve"):
        with pytest.raises(rl2048.InputError, match=message):
            rl2048.log_curve(other, 1, "random", games=1)


@pytest.mark.parametrize(
    "wrong", [{"games": "9"}, {"seed": -1}, {"illegal": "skip"}, {"record": 3}, {"only_lost": True}, {"names": "a"}]
)
def test_errors_name_the_argument(wrong):
    with pytest.raises(rl2048.InputError, match=f"^{next(iter(wrong))} "):
        rl2048.evaluate("random", **wrong)
