import gymnasium
import numpy as np
import pytest

import rl2048  # noqa: F401

vec_env = pytest.importorskip("stable_baselines3.common.vec_env")


def test_it_equals_a_dummy_vec_env_of_single_games():
    from rl2048.sb3 import VecEnv

    options = {"rows": 2, "columns": 3, "max_episode_steps": 25, "render_mode": "rgb_array"}
    ours = VecEnv(3, **options)
    theirs = vec_env.DummyVecEnv([lambda: gymnasium.make("rl2048/Game-v0", **options)] * 3)
    for envs in ours, theirs:
        envs.seed(4)
        envs.set_options([{}, {"board": [[2, 2, 0], [0, 0, 8]]}, {}])
    np.testing.assert_equal(ours.reset(), theirs.reset())
    for actions in np.random.default_rng(1).integers(4, size=(120, 3)):
        np.testing.assert_equal(ours.step(actions), theirs.step(actions))
        np.testing.assert_equal(ours.reset_infos, theirs.reset_infos)
    assert ours.has_attr("action_masks")
    np.testing.assert_equal(ours.env_method("action_masks"), theirs.env_method("action_masks"))
    np.testing.assert_equal(ours.render(), theirs.render())
