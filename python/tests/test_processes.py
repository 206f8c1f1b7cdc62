import os
import signal
import subprocess
import sys
import tempfile
import textwrap
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium
import pytest

import gamehall
from gamehall.program import shared_program

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
TACTICS = "gamehall/Tactics-v0"


def children(pid):
    return set(map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


def state(pid):
    """Return Linux's letter for a process: S if it waits, and Z if it has ended."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2]
    except OSError:
        return "Z"


def running(pid):
    return state(pid) != "Z"


def reaches(pid, wanted):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        if state(pid) == wanted:
            return True
        time.sleep(0.01)
    return False


def ends(pid):
    return reaches(pid, "Z")


def with_child(make):
    """Return what a function makes, and the id of the process that it started."""
    before = children(os.getpid())
    made = make()
    (child,) = children(os.getpid()) - before
    return made, child


@pytest.fixture
def script():
    """Starts Python in a group of its own, as a shell does, and later ends it."""
    started = []

    def start(code):
        code = "import gamehall, gymnasium, os, sys, time\n" + textwrap.dedent(code)
        words = [sys.executable, "-u", "-c", code]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        started.append(
            subprocess.Popen(words, text=True, start_new_session=True, **pipes)
        )
        return started[-1]

    yield start
    for process in started:
        with process:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    "make",
    [
        lambda: gymnasium.make(TACTICS),
        lambda: gymnasium.make_vec(TACTICS, 2),
    ],
)
def test_a_process_ends_with_its_environment_and_a_dead_one_raises(make, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", os.getcwd())
    env, child = with_child(make)
    assert os.listdir() == []
    env.close()
    env.close()
    assert not running(child)
    with pytest.raises(gamehall.ProgramError, match="closed"):
        env.reset()

    env, child = with_child(make)
    del env
    assert not running(child)

    env, child = with_child(make)
    os.kill(child, signal.SIGKILL)
    for _ in range(2):
        with pytest.raises(gamehall.ProgramError, match="status -9"):
            env.reset()


def test_a_wrong_option_leaves_no_process():
    before = children(os.getpid())
    with pytest.raises(gamehall.InputError) as kept:
        gymnasium.make(TACTICS, opponent="nobody")
    assert children(os.getpid()) <= before, kept


def test_games_go_on_after_their_process_has_died():
    shared_program().close()
    game, child = with_child(gamehall.Tactics)
    game.apply("end")
    os.kill(child, signal.SIGKILL)
    with pytest.raises(gamehall.ProgramError, match="status -9"):
        game.apply("end")
    assert game.view()["turn"] == 2


@pytest.mark.parametrize("kind", [gamehall.PacMan, gamehall.Tactics])
def test_a_search_frees_its_memory(kind):
    shared_program().close()
    game, child = with_child(kind)
    for _ in range(30_000):  # together they would take over 50 MB
        after = game.clone()
        after.apply(after.legal()[-1])
    for _ in range(10_000):
        game.children()[0][1].children()
    status = Path(f"/proc/{child}/status").read_text()
    assert int(status.split("RssAnon:")[1].split()[0]) < 25_000


def test_threads_can_search_at_once():
    def winner(seed):
        game = gamehall.Tactics(seed)
        while not game.over:
            game = game.clone()
            game.apply(game.ask("random"))
        return game.view()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(winner, range(8))) == list(map(winner, range(8)))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_python(script, how):
    python = script("""
        game = gamehall.Tactics()
        envs = gymnasium.make_vec("gamehall/PacMan-v0", 8)
        envs.reset()
        print("ready")
        while True:
            envs.step(envs.random_actions())
    """)
    python.stdout.readline()
    programs = children(python.pid)
    assert len(programs) == 2
    (os.killpg if how == signal.SIGINT else os.kill)(python.pid, how)
    assert python.wait(30) != 0
    assert all(map(ends, programs))


def test_games_go_on_after_a_ctrl_c_that_is_caught(script):
    python = script("""
        game, other = gamehall.Tactics(1), gamehall.Tactics(2)
        view = other.view()
        try:
            print("ready")
            while True:
                game.clone().finish("hard")
        except KeyboardInterrupt:
            print(other.view() == view)
    """)
    python.stdout.readline()
    assert reaches(python.pid, "S")  # it is waiting for an answer
    os.killpg(python.pid, signal.SIGINT)
    assert python.communicate(timeout=60)[0] == "True\n"


def test_a_fork_goes_on_with_its_parents_games_and_leaves_them_alone(script):
    python = script("""
        game = gamehall.Tactics(1)
        game.apply("end")
        env = gymnasium.make("gamehall/PacMan-v0")
        env.reset(seed=1)
        env.step(1)
        is_fork = os.fork() == 0
        if not is_fork:
            os.wait()
        game.apply("end")
        observation = env.step(1)[0]
        print(game.key(), env.unwrapped.game().key(), observation.sum())
    """)
    fork, parent = python.communicate(timeout=60)[0].splitlines()
    assert fork == parent


def test_a_fork_does_not_keep_its_dead_parents_process_alive(script):
    python = script("""
        game = gamehall.Tactics(1)
        if os.fork() == 0:
            print(os.getpid())
        sys.stdin.read()
    """)
    fork = int(python.stdout.readline())
    (program,) = children(python.pid) - {fork}
    python.kill()
    assert ends(program)
    assert running(fork)
