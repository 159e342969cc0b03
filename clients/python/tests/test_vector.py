import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

import rl2048

SMALL = {"rows": 2, "columns": 3, "observation": "one_hot", "max_episode_steps": 25, "max_illegal_steps": 4}


def assert_same_infos(ours, theirs):
    assert ours.keys() == theirs.keys()
    for key in (key for key in ours if not key.startswith("_")):
        present = theirs[f"_{key}"]
        assert (ours[f"_{key}"] == present).all()
        if key == "final_info":
            assert_same_infos(ours[key], theirs[key])
        else:
            assert np.array_equal(np.stack(ours[key][present]), np.stack(theirs[key][present]))


@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_equals_gymnasiums_own_vector_of_single_games(mode):
    ours = gymnasium.make_vec("rl2048/Game-v0", 3, autoreset_mode=mode, **SMALL)
    theirs = gymnasium.make_vec("rl2048/Game-v0", 3, "sync", {"autoreset_mode": mode}, **SMALL)
    assert isinstance(ours, rl2048.VectorEnv)
    assert ours.metadata["autoreset_mode"] is mode

    def both(method, *arguments, **options):
        *got, infos = getattr(ours, method)(*arguments, **copy.deepcopy(options))
        *wanted, wanted_infos = getattr(theirs, method)(*arguments, **options)
        for a, b in zip(got, wanted, strict=True):
            np.testing.assert_array_equal(a, b, strict=True)
        assert_same_infos(infos, wanted_infos)
        assert got[0] in ours.observation_space
        return got

    both("reset", seed=4)
    ends = np.zeros(3, int)
    for actions in np.random.default_rng(1).integers(4, size=(400, 3)):
        _, _, terminated, truncated = both("step", actions)
        ends += (terminated & ~truncated).sum(), (truncated & ~terminated).sum(), (truncated & terminated).sum()
        if mode is AutoresetMode.DISABLED and (terminated | truncated).any():
            both("reset", options={"reset_mask": terminated | truncated})
    assert ends.all()


def test_a_board_for_each_game_and_copies():
    envs = gymnasium.make_vec("rl2048/Game-v0", 2, rows=2, columns=2, render_mode="ansi")
    envs.reset(seed=[1, 2], options={"board": [[[2, 2], [0, 0]], [[0, 0], [0, 8]]]})
    assert envs.render() == ("2 2\n. .", ". .\n. 8")
    assert envs.afterstates().points.tolist() == [[0, 4, 0, 4], [0] * 4]
    assert envs.action_masks().tolist() == [[False, True, True, True], [True, False, False, True]]
    envs.reset(options={"board": [[4, 0], [0, 0]], "reset_mask": np.array([True, False])})
    assert envs.render() == ("4 .\n. .", ". .\n. 8")
    twin = copy.deepcopy(envs)
    assert (twin.step([3, 3])[0] == envs.step([3, 3])[0]).all()


def test_text_no_limit_and_a_generator():
    envs = gymnasium.make_vec("rl2048/Game-v0", 2, observation="text", max_episode_steps=-1)
    starts = []
    for _ in range(2):
        envs.np_random = np.random.default_rng(1)
        starts.append(envs.reset()[0])
    assert starts[0] == starts[1]
    assert starts[0] in envs.observation_space
    envs.reset(options={"board": ["2 2 . . / . . . . / . . . . / . . . ."] * 2})
    _, rewards, _, truncated, infos = envs.step([3, "nonsense"])
    assert (rewards.tolist(), infos["illegal"].tolist(), truncated.any()) == ([4, 0], [False, True], False)


def test_messages_larger_than_a_pipe():
    envs = gymnasium.make_vec("rl2048/Game-v0", 20_000)
    observations, _ = envs.reset(seed=0)
    assert ((observations > 0).sum((1, 2)) == 2).all()
    assert (observations == 2).sum() / 40_000 == pytest.approx(0.1, abs=0.006)


@pytest.mark.parametrize("actions", [[0], [0, 4], [-1, 0], [0.5, 1]])
def test_wrong_actions(actions):
    envs = gymnasium.make_vec("rl2048/Game-v0", 2)
    envs.reset()
    with pytest.raises(rl2048.InputError, match="action"):
        envs.step(actions)
