"""A bot for the ghosts that sends each one to Pac-Man by the shortest way.

gamehall arena ghosts --bot "exec:python3 examples/ghosts_bot.py" --bot rules
"""

import json
import sys
from collections import deque
from typing import Any

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
WALLS = "123456#-"


def choose(view: dict[str, Any]) -> str:
    maze: list[str] = view["maze"]
    ghost = view["ghosts"][view["ghost"]]  # it stands on the centre where it chooses
    start = ghost["row"], ghost["col"]
    target = view["pacman"]["row"], view["pacman"]["col"]
    legal: list[str] = view["legal"]

    # Search breadth first, remembering the first step of the way to each cell.
    queue = deque((way, way, start) for way in legal)
    seen = {start}
    while queue:
        first, way, (row, col) = queue.popleft()
        down, right = STEPS[way]
        cell = (row + down) % len(maze), (col + right) % len(maze[0])
        if cell == target:
            return first
        if cell not in seen and maze[cell[0]][cell[1]] not in WALLS:
            seen.add(cell)
            queue.extend((first, onward, cell) for onward in STEPS)
    return legal[0]


if __name__ == "__main__":
    for line in sys.stdin:
        print(choose(json.loads(line)["view"]), flush=True)
