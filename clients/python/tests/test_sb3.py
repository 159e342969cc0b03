import csv
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest

import rl2048


@pytest.fixture
def sb3(need):
    library = need("stable_baselines3")
    for module in "stable_baselines3.common.env_util", "rl2048.sb3":
        need(module)
    return library


def test_it_equals_a_vec_env_of_monitored_single_games(sb3):
    options = {"rows": 2, "columns": 3, "max_episode_steps": 25, "render_mode": "rgb_array"}
    ours = rl2048.sb3.VecEnv(3, **options)
    kept = {"info_keywords": ("score", "won", "largest_tile")}
    theirs = sb3.common.env_util.make_vec_env("rl2048/Game-v0", 3, env_kwargs=options, monitor_kwargs=kept)
    for envs in ours, theirs:
        envs.seed(4)
        envs.set_options([{}, {"board": [[2, 2, 0], [0, 0, 8]]}, {}])
    np.testing.assert_equal(ours.reset(), theirs.reset())
    episodes = 0
    for actions in np.random.default_rng(1).integers(4, size=(400, 3)):
        got, wanted = ours.step(actions), theirs.step(actions)
        for game in np.flatnonzero(wanted[2]):
            episodes += 1
            got[3][game]["episode"]["t"] = wanted[3][game]["episode"]["t"]
        np.testing.assert_equal(got, wanted)
        np.testing.assert_equal(ours.reset_infos, theirs.reset_infos)
    assert episodes > 40
    assert ours.has_attr("action_masks")
    np.testing.assert_equal(ours.env_method("action_masks"), theirs.env_method("action_masks"))
    np.testing.assert_equal(ours.render(), theirs.render())


def test_evaluate_policy_ends_with_the_default_settings(sb3):
    envs = rl2048.sb3.VecEnv(2)
    model = sb3.PPO("MlpPolicy", envs, seed=1, device="cpu")
    _, lengths = sb3.common.evaluation.evaluate_policy(model, envs, 2, return_episode_rewards=True)
    assert min(lengths) >= 1000


def test_training_leaves_curves_that_a_report_draws(sb3, program, tmp_path):
    games = rl2048.sb3.VecEnv(4, rows=2, columns=3, goal=32, observation="flat", monitor_dir=tmp_path / "ppo")
    model = sb3.PPO("MlpPolicy", sb3.common.vec_env.VecNormalize(games), n_steps=32, n_epochs=1, seed=1, device="cpu")
    model.learn(256, rl2048.sb3.CurveCallback(tmp_path / "mine.csv", every=100, games=5))
    games.close()
    assert len(model.ep_info_buffer) == len(sb3.common.monitor.load_results(str(tmp_path / "ppo"))) > 0
    rows = list(csv.DictReader((tmp_path / "mine.csv").read_text().splitlines()))
    assert [row["moves"] for row in rows] == ["0", "100", "200", "256"]
    program("report", tmp_path / "ppo", tmp_path / "mine.csv", "--games", 0, "--out", tmp_path / "curve.svg")
    assert all(name in (tmp_path / "curve.svg").read_text() for name in (">ppo<", ">mine<"))


@pytest.mark.parametrize("algorithm", ["A2C", "DQN"])
def test_a_model_plays_its_own_choice_where_that_is_legal(sb3, algorithm):
    model = getattr(sb3, algorithm)("MlpPolicy", "rl2048/Game-v0", seed=1, device="cpu")
    boards, _ = gymnasium.make_vec("rl2048/Game-v0", 20).reset(seed=1)
    assert (
        rl2048.sb3.as_agent(model)(boards, None).argmax(1).tolist()
        == model.predict(boards, deterministic=True)[0].tolist()
    )


def test_tensors_with_a_gradient(need):
    torch = need("torch")
    liking = torch.tensor([3.0, 2, 1, 0], dtype=torch.bfloat16, requires_grad=True)
    agents = (
        lambda boards, masks: masks.argmax(1),
        lambda boards, masks: liking.expand(len(boards), 4),
        lambda boards, masks: [2 * liking for _ in boards],
        lambda boards, masks: torch.from_numpy(masks).int().argmax(1),
    )
    assert len({agent["mean_score"] for agent in rl2048.evaluate(*agents, games=2)["agents"]}) == 1


def test_the_example_of_afterstates_runs(need, monkeypatch, capsys):
    need("torch")
    monkeypatch.setattr("sys.argv", ["afterstates.py", "2", "1"])
    runpy.run_path(Path(__file__).parents[1] / "examples" / "afterstates.py")
    assert capsys.readouterr().out.count("by seed") == 3
