"""Learns Pac-Man from its score, by the cross-entropy method. It needs ./python.

python examples/learn_pacman.py --replay learned.replay.json

A policy rates each direction by a weighted sum of that direction's six features. Each
generation plays 256 policies at once, and the next is drawn around the best of them.
"""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import gamehall

Array = NDArray[Any]
GAMES, KEPT, FEATURES = 256, 25, 6


def act(weights: Array, observations: Array) -> Array:
    """Choose each game's best open direction. The weights have a row for each game."""
    features = observations.reshape(-1, 4, FEATURES)
    ratings = (features * weights[:, np.newaxis]).sum(axis=2)
    is_open = features[:, :, 0] == 1
    return np.asarray(np.where(is_open, ratings, -np.inf).argmax(axis=1))


def play(envs: Any, policy: Callable[[Array], Array], seed: int) -> Array:
    """Return the score of each game's first episode."""
    observations, _ = envs.reset(seed=seed)
    scores = np.zeros(GAMES)
    playing = np.ones(GAMES, bool)
    while playing.any():
        observations, rewards, terminated, truncated, _ = envs.step(
            policy(observations)
        )
        scores += rewards * playing
        playing &= ~(terminated | truncated)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=12)
    parser.add_argument("--replay", help="a file to save one of the learner's games in")
    flags = parser.parse_args()
    envs: Any = gymnasium.make_vec(
        "gamehall/PacMan-v0", GAMES, observation="features", max_episode_steps=2000
    )
    generator = np.random.default_rng(1)

    mean, spread = np.zeros(FEATURES), np.ones(FEATURES)
    for generation in range(flags.generations):
        weights = generator.normal(mean, spread, (GAMES, FEATURES))
        scores = play(envs, partial(act, weights), seed=generation * GAMES)
        best = weights[np.argsort(scores)[-KEPT:]]
        mean, spread = best.mean(axis=0), best.std(axis=0) + 0.02
        print(f"generation {generation + 1}: {scores.mean():.0f}", flush=True)

    unseen = 1_000_000  # seeds that it has not trained on
    policy = partial(act, mean[np.newaxis])
    learned = play(envs, policy, unseen).mean()
    at_random = play(envs, lambda _: generator.integers(4, size=GAMES), unseen).mean()
    print(f"learned {learned:.0f}, random {at_random:.0f}")

    if flags.replay:
        game = gamehall.PacMan(seed=unseen, observation="features")
        while not game.over:
            observation, _ = game.observe()
            game.apply(game.action_name(policy(observation)[0]))
        game.save_replay(flags.replay)


if __name__ == "__main__":
    main()
