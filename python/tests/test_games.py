import copy
import json
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gamehall

each_game = pytest.mark.parametrize("kind", [gamehall.PacMan, gamehall.Tactics])
EXAMPLES = Path(__file__).parents[2] / "examples"


def wander(game, steps):
    """Take random actions, and return the view before each with the action."""
    choose = random.Random(1).choice
    taken = []
    while len(taken) < steps and not game.over:
        taken.append((game.view(), choose(game.legal())))
        game.apply(taken[-1][1])
    return taken


def test_a_seed_gives_the_card_game_of_sim(command):
    game = gamehall.Tactics(seed=2**64 - 1)
    actions = ";".join(action for _, action in wander(game, 60))
    want = command("sim", "tactics", "--seed", game.seed, "--actions", actions)
    other = 3 - game.turn
    assert want["players"][other - 1].pop("hand") == hand(game, other)
    assert game.view() == want
    assert game.legal() == want["legal"]


def hand(game, seat):
    return game.view(seat)["players"][seat - 1]["hand"]


@pytest.mark.parametrize("maze", ["hall", "tunnels"])
def test_a_seed_gives_the_pac_man_of_sim(maze, command):
    game = gamehall.PacMan(seed=9, maze=maze)
    keys = ",".join(f"{view['frame'] + 1}:{key}" for view, key in wander(game, 10_000))
    got = game.view()
    flags = ["--seed", 9, "--maze", maze, "--keys", keys, "--frames", got["frame"]]
    del got["maze"]
    assert got == command("sim", "pacman", *flags)
    assert (game.over, game.turn, game.legal()) == (True, 0, [])
    assert game.score == got["score"]


@each_game
def test_a_clone_goes_its_own_way_with_the_same_luck(kind, command):
    game = kind(seed=1)
    wander(game, 10)
    before = game.view()
    clone, twin = game.clone(), copy.deepcopy(game)
    clone.finish()
    assert clone.over
    assert game.view() == before
    game.apply(game.legal()[0])
    del game
    twin.finish()
    assert twin.view() == clone.view()
    clone.save_replay("clone.json")
    end = command("replay", "clone.json")
    same = "score" if kind is gamehall.PacMan else "units"
    assert end[same] == clone.view()[same]


def test_a_redeal_changes_only_what_the_seat_cannot_know():
    game = gamehall.Tactics(seed=1)
    wander(game, 25)
    for seat in (1, 2):
        hands = set()
        for seed in range(10):
            guess = game.clone()
            guess.redeal(seat, seed=seed)
            assert guess.view(seat) == game.view(seat)
            assert all(map(np.array_equal, guess.observe(seat), game.observe(seat)))
            hands.add(tuple(hand(guess, 3 - seat)))
        assert len(hands) > 5


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (gamehall.PacMan, {}),
        (gamehall.PacMan, {"maze": "tunnels"}),
        (gamehall.Tactics, {"decks": ["tidecall", "cinderforge"]}),
    ],
)
def test_a_game_starts_from_a_view(kind, options):
    game = kind(seed=1, **options)
    for view, action in wander(game, 150):
        rebuilt = kind.from_view(view)
        assert rebuilt.view() == view
        assert action in rebuilt.legal()


def test_an_unfinished_game_is_called_off_only_in_its_replay(command):
    game = gamehall.Tactics.from_view(gamehall.Tactics(seed=1).view())
    game.apply("end")
    game.save_replay("game.json")
    end = command("replay", "game.json")
    assert (end["winner"], end["ending"], game.winner) == (0, "called-off", 0)


def test_a_position_starts_a_game_and_its_warnings_are_passed_on(command):
    puzzle = command("puzzle", "--seed", 1)
    Path("puzzle.json").write_text(json.dumps(puzzle | {"colour": "red"}))
    with pytest.warns(UserWarning, match="colour"):
        game = gamehall.Tactics(seed=4, position="puzzle.json")
    want = command("sim", "tactics", "--seed", 4, "--position", "puzzle.json")
    assert game.legal() == want["legal"]


def test_a_wrong_call_names_its_cause_and_changes_nothing():
    cards, pacman, ended = gamehall.Tactics(1), gamehall.PacMan(1), gamehall.PacMan(1)
    ended.redeal()
    ended.finish()
    for cause, call in {
        '"move b3 i5" is refused': lambda: cards.apply("move b3 i5"),
        "is not an action": lambda: cards.apply("end\tdrop 1\n1 drop 1"),
        "characters long": lambda: cards.apply("x" * 2**24),
        "no seat 3": lambda: cards.view(3),
        'no bot "autopilot"': lambda: cards.finish("autopilot"),
        "from 0 to 2340": lambda: cards.action_name(2341),
        "must be a dict": lambda: cards.follow("a view"),
        "still going": lambda: cards.follow(pacman.view()),
        "not up, down": lambda: pacman.apply("north"),
        "the game is over": lambda: ended.apply("up"),
        "redealt": lambda: ended.save_replay("none.json"),
        "whole number": lambda: gamehall.PacMan(seed=1.5),
    }.items():
        with pytest.raises(gamehall.InputError, match=cause):
            call()
    assert cards.view() == gamehall.Tactics(1).view()
    assert pacman.view() == gamehall.PacMan(1).view()
    assert not Path("none.json").exists()


def arena(command, game, words, *flags):
    bot = "exec:" + shlex.join([sys.executable, *map(str, words)])
    flags = (*flags, "--bot-timeout", "1m", "--json")
    standing = command("arena", game, "--bot", bot, *flags)["bots"][0]
    assert standing["forfeits"] == 0
    return standing


def test_a_policy_of_numbers_that_prints_is_a_bot(command):
    Path("bot.py").write_text("""
import gamehall

def policy(game):
    print("thinking")
    features = game.observe()[0].reshape(4, 6)
    return (features @ [10, 0, 1, 1, -3, 1]).argmax()

gamehall.run_bot(policy, observation="features")
""")
    standing = arena(command, "pacman", ["bot.py"], "--maze", "tunnels", "--games", 2)
    assert standing["meanScore"] > 2000


@pytest.mark.skipif(not os.getenv("CI"), reason="not every machine has a sandbox")
def test_a_submission_uses_the_package_in_the_sandbox(command, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    Path("class").mkdir()
    Path("class/ada.py").write_text("""
import gamehall

gamehall.run_bot(lambda game: game.clone().legal()[0])
""")
    flags = ["--bots=class", "--against=random", "--games=2", "--out=results"]
    report = command("arena", "tactics", *flags, "--json")
    assert (report["games"], report["bots"][0]["forfeits"]) == (2, 0)


def example(name, *flags):
    words = [sys.executable, EXAMPLES / name, *flags]
    return subprocess.check_output(words, text=True, timeout=600).splitlines()


def test_the_manuals_exercises_run(capsys):
    manual = (EXAMPLES.parent / "docs/python.md").read_text(encoding="utf-8")
    exercises = manual.partition("## Exercises")[2].partition("\n## ")[0]
    exec("".join(re.findall(r"```python\n(.*?)```", exercises, re.DOTALL)), {})
    path, count = capsys.readouterr().out.splitlines()
    plans, games = map(int, re.findall(r"\d+", count))
    assert "'left'" in path or "'right'" in path
    assert plans > 1.2 * games


def test_a_star_finds_as_short_a_way_and_explores_less():
    plain, guided = (re.findall(r"\d+", line) for line in example("astar.py"))
    assert int(guided[0]) == int(plain[0]) > 64
    assert int(guided[1]) < int(plain[1]) / 2


def test_expectimax_beats_random():
    searched, at_random = re.findall(r"\d+", example("expectimax.py", "3")[-1])
    assert int(searched) > 3 * int(at_random)


def test_the_card_search_beats_normal():
    _, wins, _, games = example("search_tactics.py", "20")[-1].split()
    assert int(wins) >= 0.7 * int(games)


@pytest.mark.parametrize("name", ["astar.py", "expectimax.py", "search_tactics.py"])
def test_a_textbook_example_is_short(name):
    assert len((EXAMPLES / name).read_text().splitlines()) < 60


def test_the_learning_example_beats_random(command):
    last = example("learn_pacman.py", "--generations=2", "--replay=learned.json")[-1]
    _, learned, _, at_random = last.replace(",", "").split()
    assert int(learned) > 3 * int(at_random)
    assert command("replay", "learned.json")["score"] > 0


@pytest.mark.parametrize(
    ("kind", "name"), [(gamehall.Tactics, "tactics"), (gamehall.PacMan, "pacman")]
)
def test_a_seed_gives_the_game_of_the_arena(kind, name, command):
    command(
        "arena", name, "--bot", "random", "--games", "1", "--replays", ".", "--json"
    )
    want = json.loads(Path(f"{name}-000001.replay.json").read_text())
    game = kind(seed=int(want["seed"], 16))
    game.finish("random")
    game.save_replay("mine.json")
    got = json.loads(Path("mine.json").read_text())
    assert len(want["inputs"]) > 20
    assert (got["inputs"], got["result"]) == (want["inputs"], want["result"])
