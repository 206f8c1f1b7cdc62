"""A Pac-Man bot that heads for the nearest pellet by a way clear of ghosts.

gamehall arena pacman --bot "exec:python3 examples/pacman_bot.py" --bot random
"""

import json
import sys
from collections import deque
from collections.abc import Iterator
from typing import Any

Cell = tuple[int, int]  # row and column

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
WALLS = "123456#-"
PELLETS = "7z"
BERTH = 2  # the cells to keep from a ghost


def exits(maze: list[str], cell: Cell) -> Iterator[tuple[str, Cell]]:
    """Yield each open direction and where it leads, through tunnels too."""
    for direction, (down, right) in STEPS.items():
        row, col = (cell[0] + down) % len(maze), (cell[1] + right) % len(maze[0])
        if maze[row][col] not in WALLS:
            yield direction, (row, col)


def choose(view: dict[str, Any]) -> str:
    maze: list[str] = view["maze"]
    start = view["pacman"]["row"], view["pacman"]["col"]

    danger = {
        (ghost["row"], ghost["col"])
        for ghost in view["ghosts"]
        if ghost["mode"] in ("scatter", "chase")
    }
    for _ in range(BERTH):
        danger |= {near for cell in danger for _, near in exits(maze, cell)}

    # Search breadth first, remembering the first step of the way to each cell.
    queue = deque(exits(maze, start))
    seen = danger | {start}
    escape: str = view["pacman"]["dir"]
    while queue:
        first, cell = queue.popleft()
        if cell in seen:
            continue
        if maze[cell[0]][cell[1]] in PELLETS:
            return first
        seen.add(cell)
        escape = first
        queue.extend((first, near) for _, near in exits(maze, cell))
    return escape  # no pellet is safe, so make for the farthest cell that is


if __name__ == "__main__":
    for line in sys.stdin:
        # Without the flush, the answer waits in a buffer and the bot times out.
        print(choose(json.loads(line)["view"]), flush=True)
