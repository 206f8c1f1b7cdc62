"""Games and environments compare, copy, pickle and cross processes."""

import copy
import io
import json
import multiprocessing
import pickle
import random
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from PIL import Image

import gamehall
from gamehall.past import changes_of

PACMAN, TACTICS = "gamehall/PacMan-v0", "gamehall/Tactics-v0"
each_game = pytest.mark.parametrize(
    ("kind", "options"),
    [
        (gamehall.PacMan, {}),
        (gamehall.PacMan, {"maze": "tunnels", "ghosts": True}),
        (gamehall.Tactics, {"decks": ["tidecall", "cinderforge"]}),
    ],
)


def after(game, *actions):
    game = game.clone()
    for action in actions:
        game.apply(action)
    return game


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


@each_game
def test_children_are_what_clone_and_apply_give(kind, options):
    game, choose = kind(1, **options), random.Random(1).choice
    for _ in range(60):
        before = game.view()
        children = game.children()
        assert [action for action, _ in children] == game.legal()
        assert len({game, *(child for _, child in children)}) > 1
        assert game.view() == before
        action, child = choose(children)
        want = after(game, action)
        assert (child, child.legal(), child.view()) == (want, want.legal(), want.view())
        game = child
    game.finish()
    assert game.children() == []


def test_a_child_at_the_limit_on_actions_has_lost():
    again = {"effect": "add-card", "card": "echo", "target": "your-avatar"}
    echo = {"name": "Echo", "kind": "spell", "cost": 0, "target": "your-avatar"}
    deck = {"name": "echoes", "copies": 3, "cards": ["echo"] * 4}
    cards = {"cards": [echo | {"effects": [again]}], "decks": [deck]}
    Path("cards.json").write_text(json.dumps(cards))
    game = gamehall.Tactics(1, cards="cards.json", decks=["echoes"] * 2)
    game = after(game, *["play 1 b3"] * 9999)
    last = dict(game.children())["play 1 b3"]
    assert (game.over, last.winner, last) == (False, 2, after(game, "play 1 b3"))


def test_two_orders_of_actions_meet_in_a_table():
    game = after(gamehall.Tactics(1), "end", "end", "end", "end")
    move = "move b3 c3"
    play = next(a for a in game.legal() if a.startswith("play") and a.endswith("b2"))
    table = {after(game, move, play): "found"}
    assert table[after(game, play, move)] == "found"
    assert after(game, move) != after(game, "move b3 c2")
    assert game != gamehall.PacMan(1) != "a game"


def test_pac_man_comes_round_to_the_same_game(own_files):
    Path("map.txt").write_text("#######\n#700p0#\n#######\n")
    game = after(gamehall.PacMan(1, config="config.json"), "left")
    again = after(game, "right", "left")
    assert again.view()["frame"] > game.view()["frame"]
    assert again == game
    assert again.key() != after(game, "right").key()


def test_other_rules_or_other_secrets_make_another_game(own_files):
    slow = gamehall.PacMan(1, config="config.json")
    config = json.loads(Path("config.json").read_text())
    config["levels"][0]["ghostSpeed"]["chase"] = 1.5
    Path("config.json").write_text(json.dumps(config))
    assert gamehall.PacMan(1, config="config.json") != slow
    assert gamehall.Tactics(1, cards="cards.json") != gamehall.Tactics(1)
    for game in (slow, gamehall.Tactics(1)):
        guess = game.clone()
        guess.redeal()
        assert guess.view() == game.view()
        assert guess != game


@each_game
def test_a_pickle_is_the_same_game_whatever_was_done_to_it(kind, options):
    game, choose = kind(1, **options), random.Random(1).choice
    changes = [
        lambda: game.apply(game.ask("random")),
        lambda: game.apply(choose(game.legal())),
        game.redeal,
        lambda: game.follow(game.view()),
    ]
    for _ in range(60):
        choose(changes)()
        copied = pickled(game)
        assert (copied, copied.view(), copied.seed) == (game, game.view(), game.seed)
    game.finish()
    copied.finish()
    assert pickled(game).view() == copied.view() == game.view()


def test_a_pickle_needs_no_file_and_keeps_its_replay(own_files, command):
    Path("puzzle.json").write_text(json.dumps(command("puzzle", "--seed", 1)))
    games = [
        after(gamehall.PacMan(1, config="config.json"), "left"),
        after(gamehall.Tactics(1, cards="cards.json", decks=["newts"] * 2), "end"),
        gamehall.Tactics(1, position="puzzle.json"),
    ]
    saved = pickle.dumps(games)
    for file in Path().iterdir():
        file.unlink()
    assert pickle.loads(saved) == games
    for game in pickle.loads(saved):
        game.finish()
        game.save_replay("game.json")
        same = "score" if isinstance(game, gamehall.PacMan) else "units"
        assert command("replay", "game.json")[same] == game.view()[same]


def test_a_long_game_pickles_and_a_followed_one_stays_small(own_files):
    Path("map.txt").write_text("#####\n#p07#\n#####\n")
    game = after(gamehall.PacMan(1, config="config.json"), *["up"] * 3000)
    assert pickled(game).view() == game.view()
    size = len(pickle.dumps(gamehall.PacMan.from_view(game.view())))
    for _ in range(20):
        game.follow(game.view())
    assert len(pickle.dumps(game)) < 2 * size


def keys_of_children(game):
    return [(child.key(), child) for _, child in game.children()]


def next_observation(env):
    return env.step(1)[0]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_games_and_environments_cross_processes(method, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    games = [after(gamehall.Tactics(1), "end"), gamehall.PacMan(1, maze="tunnels")]
    env = gymnasium.make(PACMAN)
    env.reset(seed=1)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(keys_of_children, games) == list(map(keys_of_children, games))
        there = pool.apply(next_observation, [env])
    assert np.array_equal(there, next_observation(env))


def last_legal(game):
    return game.legal()[-1]


@pytest.mark.parametrize("duplicate", [pickled, copy.deepcopy])
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (PACMAN, {"maze": "tunnels", "max_episode_steps": 50}),
        (PACMAN, {"config": "config.json"}),
        (PACMAN, {"opponent": "random"}),
        (TACTICS, {"opponent": "random", "seat": 2}),
        (TACTICS, {"opponent": last_legal, "max_episode_steps": 40}),
    ],
)
def test_a_copy_of_an_environment_goes_on_alike(name, options, duplicate, own_files):
    env = gymnasium.make(name, **options)
    envs = gymnasium.make_vec(name, 3, **options)
    Path("config.json").unlink()

    def step_one(env):
        step = env.step(env.unwrapped.random_action())
        return (step, env.reset()) if step[2] or step[3] else step

    for made, step in (env, step_one), (envs, lambda e: e.step(e.random_actions())):
        made = duplicate(made)
        made.reset(seed=1)
        for _ in range(3):
            copied = duplicate(made)
            want = [step(made) for _ in range(40)]
            assert data_equivalence([step(copied) for _ in range(40)], want, exact=True)


@pytest.mark.parametrize("duplicate", [pickled, copy.deepcopy])
@pytest.mark.parametrize("make", [gamehall.tactics_env, gamehall.pacman_env])
def test_a_copy_of_a_pettingzoo_environment_goes_on_alike(make, duplicate):
    def play(env):
        seen = []
        for _ in env.agent_iter(30):
            seen.append(env.last())
            env.step(np.flatnonzero(seen[-1][0]["action_mask"])[0])
        return seen

    env = duplicate(make())
    env.reset(seed=1)
    play(env)
    copied = duplicate(env)
    assert data_equivalence(play(copied), play(env), exact=True)
    copied.reset()
    env.reset()
    assert copied.game() == env.game()


@pytest.mark.parametrize("name", [PACMAN, TACTICS])
def test_an_environments_game_has_its_whole_past_whenever_it_is_asked_for(name):
    dice = random.Random(1)
    envs = gymnasium.make_vec(name, num_envs=2, max_episode_steps=15)
    for steps in (10, 3):  # the second time, the seeds are those of earlier episodes
        envs.reset(seed=1)
        for _ in range(steps):
            envs.step(envs.random_actions())
        assert pickled(envs.game(0)) == envs.game(0)
    for _ in range(80):
        envs.step(envs.random_actions())
        game = envs.game(dice.randrange(2))
        assert pickled(game) == game


def test_a_long_episode_is_not_sent_again_at_each_step():
    env = gymnasium.make(PACMAN).unwrapped
    env.reset(seed=1)
    for _ in range(20):
        env.step(env.random_action())
    earlier = env.game()
    env.step(0)
    assert changes_of(env.game()._past, since=earlier._past) == [("apply", "up")]


def test_an_environments_game_outlasts_it():
    with gymnasium.make(TACTICS, opponent="easy", seat=2) as env:
        env.reset(seed=1)
        env.step(2340)
        game = env.unwrapped.game()
        view = game.view()
    assert game.view() == pickled(game).view() == view


@pytest.mark.parametrize("maze", ["hall", "tunnels"])
def test_pac_mans_attributes_agree_with_his_view(maze):
    game = gamehall.PacMan(1, maze=maze)
    while not game.over:
        view = game.view()
        cells = {
            (row, column): character
            for row, line in enumerate(view["maze"])
            for column, character in enumerate(line)
        }
        assert game.walls == {at for at, c in cells.items() if c in "123456#-"}
        assert game.food == {at for at, c in cells.items() if c in "7z"}
        assert game.power_pellets == {at for at, c in cells.items() if c == "z"}
        assert game.ghosts == tuple((g["row"], g["col"]) for g in view["ghosts"])
        assert game.modes == tuple(g["mode"] for g in view["ghosts"])
        assert game.position == tuple(game.observe()[0][1008:1010])
        assert game.lives == view["lives"]
        game.apply(game.ask("autopilot" if view["frame"] < 900 else "random"))
    assert game.lives == 0


@each_game
def test_a_notebook_is_given_the_picture(kind, options):
    game = kind(1, **options)
    shown = Image.open(io.BytesIO(game._repr_png_())).convert("RGB")
    assert np.array_equal(shown, game.picture())
    assert not np.array_equal(game.children()[0][1].picture(), game.picture())


def test_a_picture_keeps_the_other_hand_secret():
    game = gamehall.Tactics(1)
    guess = game.clone()
    guess.redeal(1, seed=1)
    assert np.array_equal(guess.picture(1), game.picture(1))
    assert not np.array_equal(guess.picture(2), game.picture(2))
