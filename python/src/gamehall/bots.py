"""Turns a policy into a bot for the arena or a league."""

import contextlib
import json
import sys
from collections.abc import Callable
from typing import Any, SupportsIndex

from gamehall.games import Game, PacMan, Tactics

_KINDS: dict[str, type[Game]] = {kind.NAME: kind for kind in (PacMan, Tactics)}


def run_bot(policy: Callable[[Any], str | SupportsIndex], **options: Any) -> None:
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
            choice = policy(game.clone())
        action = choice if isinstance(choice, str) else game.action_name(choice)
        # Playing along keeps track of what no view shows, such as the ghosts' timers.
        game.apply(action)
        print(action, flush=True)
