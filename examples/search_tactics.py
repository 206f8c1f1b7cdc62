"""A Monte Carlo search that beats the card game's normal bot. It needs ./python.

python examples/search_tactics.py [GAMES]
"""

import random
import sys

from gamehall import Tactics


def plans_for(game: Tactics) -> dict[Tactics, list[str]]:
    """Start the turn in up to 16 ways, and let normal finish each. Many end alike."""
    children = [(action, after) for action, after in game.children() if action != "end"]
    chosen = random.sample(children, min(15, len(children)))
    plans: dict[Tactics, list[str]] = {}
    for plan, after in [([], game.clone()), *(([a], after) for a, after in chosen)]:
        while after.turn == game.turn and (action := after.ask("normal")) != "end":
            after.apply(action)
            plan.append(action)
        plans.setdefault(after, [*plan, "end"])
    return plans


def wins_from(game: Tactics, seat: int, deal: int) -> bool:
    playout = game.clone()
    playout.redeal(seat, seed=deal)
    if not playout.over:
        playout.apply("end")
    playout.finish("normal")
    return playout.winner == seat


def plan_turn(game: Tactics) -> list[str]:
    """Play the plans out on the same deals. Drop the worse half, and go on."""
    guess = game.clone()
    guess.redeal()  # or the search would foresee the cards that it draws
    plans = plans_for(guess)
    wins, count = dict.fromkeys(plans, 0), 4
    while len(wins) > 1:
        deals = [random.getrandbits(32) for _ in range(count)]
        for after in wins:
            wins[after] += sum(wins_from(after, game.turn, deal) for deal in deals)
        best = sorted(wins, key=lambda after: -wins[after])[: len(wins) // 2]
        wins, count = {after: wins[after] for after in best}, 2 * count
    return plans[next(iter(wins))]


random.seed(1)
won = 0
for number in range(int(sys.argv[1]) if sys.argv[1:] else 20):
    seat, game = 1 + number % 2, Tactics(seed=number)
    while not game.over:
        for action in plan_turn(game) if game.turn == seat else [game.ask("normal")]:
            if action not in game.legal():  # luck has spoiled the plan
                break
            game.apply(action)
    won += game.winner == seat
    print(f"won {won} of {number + 1}", flush=True)
