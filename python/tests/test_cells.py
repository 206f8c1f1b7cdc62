import pickle
import random
import tracemalloc

import numpy as np

import gamehall


def test_food_acts_as_a_frozenset_of_its_cells():
    game, choose = gamehall.PacMan(seed=1), random.Random(1).choice
    first = game.food
    for _ in range(30):
        game.apply(choose(game.legal()))
        food = game.food
        rows = game.view()["maze"]
        plain = frozenset(
            (r, c) for r in range(36) for c in range(28) if rows[r][c] == "7"
        )
        assert (food, hash(food), len(food)) == (plain, hash(plain), len(plain))
        assert plain == food == pickle.loads(pickle.dumps(food))
        near = [(r, c) for r in range(-2, 40) for c in range(-30, 60)]
        assert {at for at in near if at in food} == plain
        assert first - food == first.difference(plain) == set(first) - food
        assert (first == food) == (len(first) == len(food))
    assert first != food
    assert tuple(np.array(min(food))) in food
    assert None not in food


def test_a_table_of_food_is_small():
    game, choose = gamehall.PacMan(seed=1), random.Random(1).choice
    seen = set()
    while not game.over:
        seen.add(game.food)
        game.apply(choose(game.legal()))
    pickled = pickle.dumps(list(seen))
    tracemalloc.start()
    loaded = pickle.loads(pickled)
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size / len(loaded) < 1000


def test_the_last_pellet_leads_to_the_next_level():
    game = gamehall.PacMan(seed=1)
    pellets = len(game.food)
    while game.level == 1:
        game.apply(game.ask("autopilot"))
    assert (game.level, game.score, len(game.food)) == (2, 100 * pellets, pellets)
