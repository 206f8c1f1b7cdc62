"""Measures children per CPU-second of all processes, beside chess. Linux only.

pip install ./python open_spiel
python bench/children.py [--rounds N] [--seconds S]

At each step of a random game, every child is made and its legal actions are listed.
One child, drawn at random, goes on. docs/performance.md has the results.
"""

import argparse
import itertools
import random
import statistics
from collections.abc import Callable
from functools import partial

import pyspiel
from from_python import Trial, measure

import gamehall

PEER = "OpenSpiel's chess"


def ours(kind: Callable[[int], gamehall.Game]) -> Trial:
    for seed in itertools.count():
        game = kind(seed)
        while children := game.children():
            for _, child in children:
                child.legal()
            _, game = random.choice(children)
            yield len(children)


def chess() -> Trial:
    rules = pyspiel.load_game("chess")
    while True:
        state = rules.new_initial_state()
        while children := [state.child(action) for action in state.legal_actions()]:
            for child in children:
                child.legal_actions()
            state = random.choice(children)
            yield len(children)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1)
    flags = parser.parse_args()

    trials = {
        PEER: chess(),
        "Cards": ours(gamehall.Tactics),
        "Pac-Man": ours(gamehall.PacMan),
        "Pac-Man, ghosts=True": ours(partial(gamehall.PacMan, ghosts=True)),
    }
    for trial in trials.values():
        measure(trial, 0.2)  # to start the program, and to warm it up
    # The trials take turns, so that a drift in the machine's speed meets them all.
    rounds = [
        {name: measure(trial, flags.seconds)[0] for name, trial in trials.items()}
        for _ in range(flags.rounds)
    ]
    print(f"{'Medians':24}{'per CPU-second':>15}{'to chess':>10}")
    for name in trials:
        rate = statistics.median(r[name] for r in rounds)
        ratio = statistics.median(r[name] / r[PEER] for r in rounds)
        print(f"{name:24}{rate:15,.0f}{ratio:10.2f}")


if __name__ == "__main__":
    main()
