"""A* finds the way to a far pellet in a generated 64 by 64 maze. It needs ./python.

python examples/astar.py
"""

import heapq
import itertools
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from gamehall import PacMan

SIZE = 64


def lonely_maze(folder: str) -> PacMan:
    """Generate a maze, and take out its ghosts and all but its first pellet."""
    flags = [f"--columns={SIZE}", f"--rows={SIZE}", "--seed=1"]
    subprocess.check_output([sys.executable, "-m", "gamehall", "maze", folder, *flags])
    file = Path(folder, "map.txt")
    start, pellet, rest = re.sub("[zgbsic]", "0", file.read_text()).partition("7")
    file.write_text(start + pellet + rest.replace("7", "0"))
    return PacMan(seed=1, config=Path(folder, "config.json"))


def distance(game: PacMan) -> int:
    """Count the steps to the pellet with no walls. A tunnel may go round the edge."""
    ((row, column),) = game.food
    across = abs(game.position[1] - column)
    return abs(game.position[0] - row) + min(across, SIZE - across)


def search(start: PacMan, guess: Callable[[PacMan], int]) -> tuple[list[str], int]:
    order = itertools.count()  # it breaks ties, as games have no order of their own
    frontier = [(0, next(order), start, list[str]())]
    seen = set()
    while True:
        _, _, game, path = heapq.heappop(frontier)
        if game.position in seen:
            continue
        seen.add(game.position)
        for action, after in game.children():
            if after.score > start.score:
                return [*path, action], len(seen)
            cost = len(path) + 1 + guess(after)
            heapq.heappush(frontier, (cost, next(order), after, [*path, action]))


with tempfile.TemporaryDirectory() as folder:
    game = lonely_maze(folder)
for name, guess in {"Uniform cost": lambda game: 0, "A*": distance}.items():
    path, explored = search(game, guess)
    print(f"{name}: {len(path)} steps, after exploring {explored} cells")
