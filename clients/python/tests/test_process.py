import copy
import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import gymnasium
import pytest

import rl2048

posix = pytest.mark.skipif(os.name != "posix", reason="it needs fork and signals")


def final_score(env):
    for step in range(60):
        *_, info = env.step(step % 4)
    return info["score"]


@pytest.fixture
def env():
    with gymnasium.make("rl2048/Game-v0") as env:
        env.reset(seed=1)
        yield env


@posix
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
def test_forks_and_their_parent_play_at_once(env):
    envs = gymnasium.make_vec("rl2048/Game-v0", 2, "async", {"context": "fork"})
    envs.reset(seed=[1, 1])
    for step in range(60):
        envs.step_async([step % 4] * 2)
        observation = env.step(step % 4)[0]
        assert (envs.step_wait()[0] == observation).all()
    envs.close()


def test_threads_share_the_process(env):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(final_score, [copy.copy(env) for _ in range(8)])) == {final_score(env)}


@posix
def test_a_killed_process_is_an_exception_and_loses_no_game(env):
    wanted = final_score(copy.copy(env))
    os.kill(env._games._child._process.popen.pid, signal.SIGKILL)
    with pytest.raises(rl2048.Error, match="ended unexpectedly, with status -9"):
        env.step(0)
    assert final_score(env) == wanted


@posix
def test_a_broken_pipe_as_windows_reports_it(env):
    process = env._games._child._process
    process.popen.kill()
    process.input = mock.Mock(wraps=process.input, **{"write.side_effect": OSError(errno.EINVAL, "Invalid argument")})
    with pytest.raises(rl2048.Error, match="ended unexpectedly"):
        env.step(0)


@posix
def test_an_interrupted_search_leaves_the_agent_usable():
    agent, board = rl2048.load("expectimax:cutoff=0", rows=8, columns=8), [[1] + [0] * 7] * 8
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        agent.values(board, 8)
    signal.signal(signal.SIGALRM, before)
    assert agent.values(board, 1).shape == (4,)


@posix
def test_busy_and_idle_children_end_with_a_killed_parent(tmp_path):
    script = """import os, rl2048
env, agent = rl2048.Env(), rl2048.load("greedy")
rl2048.train("tiny", {"train.moves": "1e12", "workers": 1}, out="run", progress=lambda _: os.kill(os.getpid(), 9))"""
    # The children hold the parent's standard error, so its end shows that they have all gone.
    parent = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.PIPE, timeout=120)
    assert (parent.returncode, parent.stderr) == (-9, b"")
    assert (tmp_path / "run" / "latest.safetensors").exists()
