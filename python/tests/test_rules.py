"""A bot searches under its match's own rules, wherever it runs."""

import json
import os
import shlex
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest

import gamehall
from gamehall.program import PATH

# The teacher has changed a built-in card, and the ghosts' speed on a built-in map.
CARDS = {"cards": [{"name": "Fire Spitter", "cost": 0, "attack": 9, "health": 9}]}


@pytest.fixture(params=["tactics", "pacman"])
def match(request):
    """Writes a teacher's file and a bot that checks its rules. Gives the flags."""
    Path("class").mkdir()
    Path("course").mkdir()
    if request.param == "tactics":
        option, file = "cards", Path("course/cards.json").absolute()
        file.write_text(json.dumps(CARDS))
    else:
        option, file = "config", Path("course/config.json").absolute()
        samples = Path(__file__).parents[2] / "pacman/mazes"
        config = json.loads((samples / "hall.json").read_text()) | {"numLives": 1}
        config["levels"][0]["ghostSpeed"] = {"chase": 3.5, "scatter": 3.5}
        file.write_text(json.dumps(config))
        Path("course/hall.txt").write_text((samples / "hall.txt").read_text())
    known = {"tactics": "Tactics(1, cards=", "pacman": "PacMan(1, config="}
    Path("class/ada.py").write_text(f"""
import sys, gamehall

teachers = gamehall.{known[request.param]}{str(file)!r})

def policy(game):
    view = game.view()
    assert view.pop("rules") == teachers.view()["rules"]
    teachers.follow(view, seed=1)
    game.follow(view, seed=1)
    assert game == teachers
    print("it has the rules", file=sys.stderr)
    teachers.apply(game.legal()[-1])
    return game.legal()[-1]

gamehall.run_bot(policy)
""")
    return request.param, f"--{option}={file}"


@contextmanager
def running(*arguments):
    """Runs a command that goes on until it is stopped, and gives all that it prints."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([PATH, *arguments], text=True, **pipes) as process:
        try:
            yield process.stdout
        finally:
            process.terminate()


def first_line(lines, *parts):
    return next(line for line in lines if any(part in line for part in parts))


def test_in_the_arena(match, command):
    bot = "exec:" + shlex.join([sys.executable, "class/ada.py"])
    flags = ["--bot", bot, "--bot=random", "--games=1", "--bot-timeout=1m", "--json"]
    report = command("arena", *match, *flags)
    assert [bot["forfeits"] for bot in report["bots"]] == [0, 0]


@pytest.mark.skipif(not os.getenv("CI"), reason="not every machine has a sandbox")
def test_in_a_marked_folder(match, command, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    flags = ["--bots=class", "--bot=random", "--allow=course", "--games=2", "--json"]
    report = command("arena", *match, *flags, "--out=results", "--bot-timeout=1m")
    assert [bot["forfeits"] for bot in report["bots"]] == [0, 0]


def test_at_the_desk(match):
    against = ["--against=random"] if match[0] == "tactics" else []
    words = [*against, "--bot-timeout=1m", "--", sys.executable, "class/ada.py"]
    with running("bot", "try", *match, *words) as lines:
        assert "forfeit" not in first_line(lines, "beat", "scored", "forfeit")


def test_in_a_league(match):
    game, file = match
    with running("serve", "--addr=127.0.0.1:0", "--data=data", file) as lines:
        words = first_line(lines, "http://").split()
        site = next(word for word in words if word.startswith("http://")).rstrip("/")
        body = json.dumps({"game": game, "name": "Class", "moveSeconds": 60}).encode()
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(f"{site}/api/leagues", body, headers)
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(request) as answer:
            url = json.load(answer)["joinUrl"]
        words = ["--name=Ada", "--key=ada.key", "--", sys.executable, "class/ada.py"]
        with running("bot", "join", url, *words) as printed:
            assert "the rules" in first_line(printed, "the rules", "Error", "forfeit")


def test_a_view_brings_its_rules_and_a_built_in_game_needs_none(own_files):
    for game in (
        gamehall.PacMan(config="config.json"),
        gamehall.Tactics(cards="cards.json", decks=["newts"] * 2),
    ):
        view = game.view()
        assert type(game).from_view(view).view() == view
        assert "rules" not in type(game)().view()
        del view["rules"]
        with pytest.raises(gamehall.InputError, match=r"config=|newt"):
            type(game).from_view(view)
    view = gamehall.PacMan(maze="tunnels").view()
    named = gamehall.PacMan.from_view(view, seed=1, maze="tunnels")
    assert gamehall.PacMan.from_view(view, seed=1) == named


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"version": 99}, "version 99"),
        ({"version": 3, "changes": {"cards": [{"name": "Newt"}]}}, "cost"),
        ("all of them", "rules cannot be this string"),
    ],
)
def test_wrong_rules_name_their_cause(rules, cause):
    with pytest.raises(gamehall.InputError, match=cause):
        gamehall.Tactics.from_view(gamehall.Tactics().view() | {"rules": rules})
