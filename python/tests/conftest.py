import json
import subprocess

import pytest

from gamehall.program import PATH


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the gamehall command, and returns the JSON that it prints."""

    def run(*arguments):
        words = [str(word) for word in (PATH, *arguments)]
        return json.loads(subprocess.check_output(words, timeout=300))

    return run


@pytest.fixture
def own_files(tmp_path):
    """Writes a maze that five pellets clear, and a deck of one creature."""
    level = {
        "pacmanSpeed": 2,
        "ghostSpeed": {"chase": 1, "scatter": 1},
        "modeLengths": {"chase": 5, "scatter": 5},
    }
    config = {"map": "map.txt", "numLives": 1, "levels": [level]}
    (tmp_path / "config.json").write_text(json.dumps(config))
    (tmp_path / "map.txt").write_text("##########\n#77777p#g#\n##########\n")
    cards = {
        "cards": [{"name": "Newt", "cost": 1, "attack": 7, "health": 4}],
        "decks": [{"name": "newts", "copies": 3, "cards": ["newt"] * 4}],
    }
    (tmp_path / "cards.json").write_text(json.dumps(cards))
