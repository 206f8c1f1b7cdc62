"""Turns a policy into a bot for the arena or a league."""

import contextlib
import json
import sys
from typing import Any

from gamehall.games import Game, Tactics
from gamehall.options import Policy
from gamehall.pacman import PacMan

_KINDS: dict[str, type[Game]] = {"pacman": PacMan, "ghosts": PacMan, "tactics": Tactics}


def run_bot(policy: Policy, **options: Any) -> None:
    """Answer the bot protocol on standard input and output, until the input ends.

    The policy is given a PacMan or a Tactics, made with the options, and may change
    it. It returns an action, or an environment's number for one. What it prints goes
    to standard error, so that it is not taken for an answer.
    """
    game = None
    for line in sys.stdin:
        question = json.loads(line)
        if game is None:
            game = _KINDS[question["game"]](**options)
        game.follow(question["view"])
        with contextlib.redirect_stdout(sys.stderr):
            action = game._decide(policy)
        # Playing along keeps track of what no view shows, such as the ghosts' timers.
        # The ghosts cannot, as they are not told each of Pac-Man's choices.
        if question["game"] != "ghosts":
            game.apply(action)
        print(action, flush=True)
