"""A card game bot that rates each legal action by rules of thumb and takes the best.

gamehall arena tactics --bot "exec:python3 examples/tactics_bot.py" --bot random
"""

import json
import sys
from typing import Any

View = dict[str, Any]

HEALING = {"sundrop-elixir", "sundrop-elixir-2024"}
HARMFUL = {"truestrike", "entropic-decay", "dark-terminus", "beamshock"}


def distance(a: str, b: str) -> int:
    """Count the steps between two tiles, such as "b3" and "h3"."""
    return abs(ord(a[0]) - ord(b[0])) + abs(int(a[1]) - int(b[1]))


def rate(action: str, seat: int, view: View) -> float:
    """Say how good an action looks. Ending the turn rates 0."""
    units = {unit["at"]: unit for unit in view["units"]}
    goal = next(
        at for at, u in units.items() if u["card"] == "avatar" and u["owner"] != seat
    )
    match action.split():
        case ["attack", source, target]:
            attacker, defender = units[source], units[target]
            if attacker["attack"] >= defender["health"]:
                return 1000 if target == goal else 60
            if defender["attack"] >= attacker["health"]:  # the counter would kill
                return -1
            return 50 if target == goal else 40
        case ["play", slot, target] if target in units:  # a spell
            card = view["players"][seat - 1]["hand"][int(slot) - 1]
            unit = units[target]
            if card in HEALING and unit["health"] == unit["maxHealth"]:
                return -1
            return 10 if (card in HARMFUL) == (unit["owner"] != seat) else -1
        case ["play", _, target] | ["place", target]:
            return 30 - distance(target, goal)
        case ["move", source, target]:
            return distance(source, goal) - distance(target, goal)
    return 0


def choose(seat: int, view: View) -> str:
    legal: list[str] = view["legal"]
    return max(legal, key=lambda action: rate(action, seat, view))


if __name__ == "__main__":
    for line in sys.stdin:
        question = json.loads(line)
        # Without the flush, the answer waits in a buffer and the bot times out.
        print(choose(question["seat"], question["view"]), flush=True)
