"""Expectimax plays Pac-Man against ghosts that choose at random. It needs ./python.

python examples/expectimax.py [GAMES]
"""

import random
import statistics
import sys
from collections.abc import Callable

import gamehall

DEPTH = 3  # in Pac-Man's own decisions


def value(game: gamehall.PacMan) -> float:
    """Say how good a game looks: by its score, its lives and the nearest pellet."""
    row, column = game.position
    steps = (abs(row - r) + abs(column - c) for r, c in game.food)
    return game.score + 10_000 * game.lives - min(steps, default=0)


def expectimax(game: gamehall.PacMan, depth: int) -> float:
    if game.over or (depth == 0 and game.turn == 1):
        return value(game)
    if game.turn == 1:
        return max(expectimax(after, depth - 1) for _, after in game.children())
    # With min in place of the mean, this is minimax.
    return statistics.fmean(expectimax(after, depth) for _, after in game.children())


def choose(game: gamehall.PacMan) -> str:
    children = game.children()
    random.shuffle(children)  # so that a tie does not always go the same way
    action, _ = max(children, key=lambda child: expectimax(child[1], DEPTH - 1))
    return action


def play(policy: Callable[[gamehall.PacMan], str], seed: int) -> int:
    """Return the score at the end of the game, or after 600 decisions."""
    game = gamehall.PacMan(seed, ghosts=True)
    for _ in range(600):
        while game.turn == 2:
            game.apply(random.choice(game.legal()))
        if game.over:
            break
        game.apply(policy(game))
    return game.score


random.seed(1)
seeds = range(int(sys.argv[1]) if sys.argv[1:] else 5)
searched = statistics.fmean(play(choose, seed) for seed in seeds)
at_random = statistics.fmean(play(lambda g: g.ask("random"), seed) for seed in seeds)
print(f"expectimax {searched:.0f}, random {at_random:.0f}")
