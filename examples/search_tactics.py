"""A look-ahead search that beats the card game's easy bot. It needs ./python.

python examples/search_tactics.py
gamehall arena tactics --bot "exec:python examples/search_tactics.py --bot" --bot easy
"""

import argparse
import random
from functools import partial

import gamehall


def value(game: gamehall.Tactics, seat: int) -> float:
    """Say how good a game looks for a seat: by its units, and how near they are."""
    if game.over:
        return 1000 if game.winner == seat else -1000
    view = game.view(seat)
    units = view["units"]
    goal = next(u["at"] for u in units if u["owner"] != seat and u["card"] == "avatar")
    total = 0.0
    for unit in units:
        worth = unit["attack"] + unit["health"]
        if unit["owner"] == seat:
            steps = sum(
                abs(ord(a) - ord(b)) for a, b in zip(unit["at"], goal, strict=True)
            )
            total += worth - 0.1 * steps
        else:
            total -= worth
    return total


def value_after(game: gamehall.Tactics, action: str, depth: int) -> float:
    """Try an action, and the best of the attacks that could follow it."""
    if action == "end":
        return value(game, game.turn)
    after = game.clone()
    after.apply(action)
    best = value(after, game.turn)
    if depth > 1:
        for attack in after.legal():
            if attack.startswith("attack"):
                best = max(best, value_after(after, attack, depth - 1))
    return best


def choose(game: gamehall.Tactics, depth: int) -> str:
    guess = game.clone()
    guess.redeal()  # or the search would foresee the cards that it draws
    return max(guess.legal(), key=lambda action: value_after(guess, action, depth))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--depth", type=int, default=2, help="actions to look ahead")
    parser.add_argument("--bot", action="store_true", help="play in an arena or league")
    flags = parser.parse_args()
    random.seed(1)
    policy = partial(choose, depth=flags.depth)
    if flags.bot:
        gamehall.run_bot(policy)
        return

    wins = 0
    for number in range(flags.games):
        seat = 1 + number % 2
        game = gamehall.Tactics(seed=number)
        while not game.over:
            game.apply(policy(game) if game.turn == seat else game.ask("easy"))
        wins += game.winner == seat
        print(f"won {wins} of {number + 1}", flush=True)


if __name__ == "__main__":
    main()
