"""Measures steps from Python per CPU-second of all processes, beside peers. Linux only.

pip install ./python ale-py open_spiel
python bench/from_python.py [--rounds N] [--seconds S] [WORD ...]

Words choose the rows whose names hold them. docs/performance.md has the results.
"""

import argparse
import itertools
import os
import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

import gamehall

# A trial does a little work each time that it is resumed, and yields its steps.
Trial = Iterator[int]
BATCH = 256
PEER = "ALE/MsPacman-v5, RAM"


def cpu_seconds() -> float:
    """Add up the time of this process and of its children's threads."""
    total = time.process_time()
    me = os.getpid()
    for child in Path(f"/proc/{me}/task/{me}/children").read_text().split():
        for thread in Path(f"/proc/{child}/task").iterdir():
            total += int((thread / "schedstat").read_text().split()[0]) / 1e9
    return total


def single(name: str, **options: Any) -> Trial:
    env: Any = gymnasium.make(name, **options)
    env.reset(seed=1)
    if "Tactics" in name:
        choose = env.unwrapped.random_action
    else:
        drawn = np.random.default_rng(1).integers(env.action_space.n, size=10_000)
        choose = itertools.cycle(drawn.tolist()).__next__
    while True:
        _, _, terminated, truncated, _ = env.step(choose())
        if terminated or truncated:
            env.reset()
        yield 1


def ale() -> Trial:
    import ale_py

    ale_py.ALEInterface.setLoggerMode(ale_py.LoggerMode.Error)
    return single("ALE/MsPacman-v5", obs_type="ram")


def vector(name: str, size: int = BATCH, **options: Any) -> Trial:
    envs: Any = gymnasium.make_vec(name, num_envs=size, **options)
    envs.reset(seed=1)
    while True:
        _, _, terminated, _, _ = envs.step(envs.random_actions())
        # An ended game spends its next step on a reset, which is not counted.
        yield size - int(np.count_nonzero(terminated))


def search(kind: Callable[[int], gamehall.Game]) -> Trial:
    for seed in itertools.count():
        game = kind(seed)
        legal = game.legal()
        while legal:
            game = game.clone()
            game.apply(random.choice(legal))
            legal = game.legal()
            yield 1


def chess_search() -> Trial:
    import pyspiel

    chess = pyspiel.load_game("chess")
    while True:
        state = chess.new_initial_state()
        legal = state.legal_actions()
        while legal:
            state = state.clone()
            state.apply_action(random.choice(legal))
            legal = state.legal_actions()
            yield 1


def chess_steps() -> Trial:
    import pyspiel

    chess = pyspiel.load_game("chess")
    while True:
        state = chess.new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.legal_actions_mask()
            state.apply_action(random.choice(state.legal_actions()))
            yield 1


def puffer_pacman() -> Trial:
    from pufferlib.ocean.pacman.pacman import Pacman

    envs = Pacman(num_envs=BATCH)
    envs.reset(seed=1)
    drawn = np.random.default_rng(1).integers(4, size=(1000, BATCH))
    for actions in itertools.cycle(drawn):
        envs.step(actions)
        yield BATCH


PACMAN, TACTICS = "gamehall/PacMan-v0", "gamehall/Tactics-v0"
TRIALS: dict[str, Callable[[], Trial]] = {
    PEER: ale,
    "Pac-Man, 256": partial(vector, PACMAN),
    "Pac-Man, 256, copy=False": partial(vector, PACMAN, copy=False),
    "Pac-Man, 256, tunnels": partial(vector, PACMAN, maze="tunnels"),
    "Pac-Man, 256, features": partial(vector, PACMAN, observation="features"),
    "Pac-Man, 4096, copy=False": partial(vector, PACMAN, 4096, copy=False),
    "PufferLib's Pac-Man, 256": puffer_pacman,
    "Cards, 256": partial(vector, TACTICS, opponent="random"),
    "Cards, 256, copy=False": partial(vector, TACTICS, opponent="random", copy=False),
    "Pac-Man, one": partial(single, PACMAN),
    "Cards, one": partial(single, TACTICS, opponent="random"),
    "OpenSpiel's chess, one": chess_steps,
    "Pac-Man, clone+apply+legal": partial(search, gamehall.PacMan),
    "Cards, clone+apply+legal": partial(search, gamehall.Tactics),
    "OpenSpiel's chess, clone+apply+legal": chess_search,
}


def measure(trial: Trial, seconds: float) -> tuple[float, float]:
    """Return the steps per CPU-second, and how many cores were busy."""
    steps = 0
    cpu_before = cpu_seconds()
    start = time.perf_counter()
    while time.perf_counter() - start < seconds:
        steps += sum(itertools.islice(trial, 100))
    elapsed = time.perf_counter() - start
    cpu = cpu_seconds() - cpu_before
    return steps / cpu, cpu / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1)
    flags = parser.parse_args()

    trials = {}
    for name, start in TRIALS.items():
        if name == PEER or any(word in name for word in flags.words):
            try:
                trial = start()
                measure(trial, 0.2)  # to start its process, and to warm it up
                trials[name] = trial
            except ImportError as error:
                if name == PEER:
                    raise
                print(f"{name} is left out: {error}")

    # The trials take turns, so that a drift in the machine's speed meets them all.
    rounds = [
        {name: measure(trial, flags.seconds) for name, trial in trials.items()}
        for _ in range(flags.rounds)
    ]
    print(f"{'Medians':38}{'per CPU-second':>15}{'to ALE':>9}{'cores':>7}")
    for name in trials:
        rate = statistics.median(r[name][0] for r in rounds)
        ratio = statistics.median(r[name][0] / r[PEER][0] for r in rounds)
        cores = statistics.median(r[name][1] for r in rounds)
        print(f"{name:38}{rate:15,.0f}{ratio:9,.1f}{cores:7.1f}")


if __name__ == "__main__":
    main()
