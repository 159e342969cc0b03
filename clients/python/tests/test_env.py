import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import rl2048

UP, RIGHT, DOWN, LEFT = range(4)
ROW = [[2, 2, 4, 0], [0] * 4, [0] * 4, [0] * 4]
SHAPED = {"objective.loss_penalty": 100, "objective.potential.empty": 3, "objective.discount": 0.9}


def make(**options):
    return gymnasium.make("rl2048/Game-v0", **options)


def play(env, steps=10_000):
    """Takes the moves in turn, legal or not."""
    history = []
    for step in range(steps):
        observation, reward, terminated, _, _ = env.step(step % 4)
        history.append((observation.tolist(), reward))
        if terminated:
            break
    return history


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"observation": "one_hot", "recipe": "quick", "illegal": "lose"},
        {"rows": 2, "columns": 3, "goal": 32},
        {"observation": "flat"},
        {"observation": "text"},
        {"rows": 8, "columns": 5, "spawns": {2: 0.85, 4: 0.1, 8: 0.05}, "observation": "one_hot"},
    ],
)
def test_gymnasiums_checker_has_no_warning(options):
    check_env(make(**options))


def test_a_move_from_a_given_board():
    env = make()
    for options in {"board": ROW}, {"board": "2 2 4 . / . . . . / . . . . / . . . ."}:
        observation, info = env.reset(seed=1, options=options)
        assert observation[0].tolist() == [1, 1, 2, 0]
    assert info["action_mask"].tolist() == env.action_masks().tolist() == [False, True, True, True]
    assert env.action_space.sample(info["action_mask"]) != UP
    after = env.afterstates()
    assert after.observations[:, 0].tolist() == [[1, 1, 2, 0], [0, 0, 2, 2], [0, 0, 0, 0], [2, 2, 0, 0]]
    assert after.points.tolist() == after.rewards.tolist() == [0, 4, 0, 4]
    np.testing.assert_equal([field[2] for field in env.afterstates([observation] * 3)], list(after))
    observation, reward, _, _, info = env.step(LEFT)
    assert (reward, info["score"], info["moves"], info["largest_tile"], info["won"]) == (4, 4, 1, 4, False)
    assert (observation != after.observations[LEFT]).sum() == 1


def test_tiles_grow_past_32768():
    env = make(observation="one_hot")
    env.reset(options={"exponents": np.diag([15, 0, 0, 0]) + np.diag([15, 0, 0], 1)})
    observation, reward, _, truncated, info = env.step(LEFT)
    assert (reward, truncated, info["won"], observation[:, 0, 0].argmax()) == (65536, False, True, 16)
    assert observation.shape == (18, 4, 4)
    assert (observation.sum(0) == 1).all()


def test_illegal_moves():
    def move_up(**options):
        env = make(**options)
        before, _ = env.reset(options={"board": ROW})
        observation, reward, terminated, _, info = env.step(UP)
        assert info["illegal"]
        assert (observation == before).all()
        return reward, terminated

    assert move_up() == (0, False)
    assert move_up(illegal_penalty=2) == (-2, False)
    assert move_up(illegal_penalty=2, reward_scale=0.25) == (-0.5, False)
    assert move_up(illegal="lose", settings={"objective.kind": "risk"}) == (-1, True)
    with pytest.raises(rl2048.InputError, match="up is illegal:\n2 2 4"):
        move_up(illegal="raise")


def test_the_reward_comes_from_a_yaml_file(tmp_path, monkeypatch):
    kept = make()  # its process was started in another folder
    monkeypatch.chdir(tmp_path)
    recipe = tmp_path / "shaped.yaml"
    recipe.write_text("objective: {score: 0, survival: 1, phases: [{from: 0}, {from: 8, milestone: 5, survival: 2}]}")
    env = make(recipe="shaped.yaml")
    recipe.unlink()
    env = pickle.loads(pickle.dumps(env))
    env.reset(seed=1, options={"board": ROW})
    assert [env.step(move)[1] for move in (LEFT, LEFT, DOWN)] == [1, 7, 2]
    kept.close()


def test_afterstates_foretell_all_rewards_but_the_loss():
    env = make(rows=3, columns=3, settings=SHAPED)
    _, info = env.reset(seed=3)
    terminated = False
    while not terminated:
        move = info["action_mask"].argmax()
        foretold = env.afterstates().rewards[move]
        _, reward, terminated, _, info = env.step(move)
        assert reward == pytest.approx(foretold - terminated * 0.9 * (100 + 3), abs=1e-3)


def test_practice_is_only_played_when_asked_for():
    def new_tiles(**options):
        env = make(settings={"train.spawns": {16: 1}, "train.spawns_share": 0.99}, **options)
        env.reset(seed=1, options={"board": ROW})
        return env.step(DOWN)[4]["largest_tile"]

    assert (new_tiles(), new_tiles(practice=True)) == (4, 16)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = make(settings=SHAPED)
    env.reset(seed=5)
    play(env, 20)
    twin, reseeded = clone(env), clone(env)
    reseeded.reseed(6)
    future = play(twin, 40)
    twin.close()
    assert future == play(env, 40) != play(reseeded, 40)


def test_rendering():
    text, picture = (make(rows=2, columns=3, render_mode=mode) for mode in ("ansi", "rgb_array"))
    for env in text, picture:
        env.reset(options={"board": [[2, 2, 0], [4, 0, 2**30]]})
    assert text.render().split() == ["2", "2", ".", "4", ".", "1073741824"]
    image = picture.render()
    assert image.shape == (168, 248, 3)
    assert (image[:80, :80] == image[:80, 80:160]).all()
    assert (image[:80, :80] != image[80:160, :80]).any()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": 9}, "from 2 to 8"),
        ({"spawns": {2: 0.5}}, "add up to 0.5"),
        ({"recipe": "nothing.yaml"}, "neither a file nor"),
        ({"settings": {"objective.knid": "risk"}}, "knid"),
        ({"observation": "pixels"}, "observation is 'pixels'"),
        ({"illegal_penalty": "1"}, "illegal_penalty is '1'"),
        ({"max_illegal_steps": 0}, "max_illegal_steps is 0"),
        ({"max_illegal_steps": 2**16}, "max_illegal_steps is 65536"),
    ],
)
def test_wrong_options(options, message):
    with pytest.raises(rl2048.InputError, match=message):
        make(**options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"board": [[2, 3], [0, 0]]}, r"3 at index \(0, 1\) is not a tile"),
        ({"exponents": [[64, 0], [0, 0]]}, "64 at index .* is not an exponent"),
        ({"board": ROW}, r"shape \(4, 4\)"),
        ({"board": [[2, 4], [8, 16]]}, "no move can be made"),
        ({"bored": ROW}, "either 'board' or 'exponents'"),
    ],
)
def test_a_wrong_start_leaves_the_game_as_it_was(options, message):
    env = make(rows=2, columns=2)
    env.reset(seed=1)
    twin = copy.copy(env)
    with pytest.raises(rl2048.InputError, match=message):
        env.reset(options=options)
    assert play(env) == play(twin)


def test_wrong_steps():
    env = make()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset()
    with pytest.raises(ValueError, match="the action is 4"):
        env.step(4)
    with pytest.raises(ValueError, match="the action is 'lefft'"):
        env.step("lefft")


def test_a_game_in_which_nothing_moves_is_truncated():
    env = make()
    env.reset(options={"board": ROW})
    assert [env.step(UP)[2:4] for _ in range(1000)] == [(False, False)] * 999 + [(False, True)]

    env = make(max_illegal_steps=3)
    for _ in range(2):  # a legal move and a new game each start the count again
        env.reset(seed=1, options={"board": [[2, 4, 8, 16], [4, 8, 16, 32], [8, 16, 32, 64], [0, 32, 64, 128]]})
        assert not any(env.step(move)[3] for move in (UP, RIGHT, LEFT, UP, LEFT))


def test_the_tiles_follow_a_generator_that_is_set():
    def game(seed, *, used):
        env = make()
        if used:
            env.reset(seed=7)
        env.np_random = np.random.default_rng(seed)
        env.reset()
        return play(env, 30)

    assert game(1, used=True) == game(1, used=False) != game(2, used=True)


def test_flat_observations_have_a_name_that_imports_the_package():
    env = gymnasium.make("rl2048:rl2048/Flat-v0")
    env.reset(options={"board": ROW})
    assert env.afterstates().rewards[LEFT] == env.step(LEFT)[1] == pytest.approx(0.04)
    flat, _ = env.reset(seed=1)
    np.testing.assert_array_equal(flat, make(observation="one_hot").reset(seed=1)[0].ravel(), strict=True)


def test_text_in_and_out():
    env = make(observation="text", rows=2, columns=3, illegal_penalty=1)
    text, _ = env.reset(seed=1, options={"board": [[2, 2, 128], [0, 0, 0]]})
    assert text == "  2   2 128\n  .   .   ."
    assert env.afterstates([text]).observations[0][LEFT] == "  4 128   .\n  .   .   ."
    for babble in "I would go left", "", None, 7:
        assert env.step(babble)[:4] == (text, -1, False, False)
    assert env.step(" Left\n")[1] == 4
    with pytest.raises(rl2048.InputError, match="the action is 'pass'"):
        make(observation="text", illegal="raise").step("pass")
