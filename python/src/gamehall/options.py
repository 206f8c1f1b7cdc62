"""Puts users' arguments in the form that the program reads, and checks."""

import json
import operator
import os
import random
from collections.abc import Callable, Collection, Sequence
from typing import Any, SupportsIndex

from gamehall.program import InputError

File = str | os.PathLike[str]
Options = dict[str, Any]
# A policy is given a game, and returns an action or an environment's number for one.
Policy = Callable[[Any], str | SupportsIndex]


def pacman_options(
    maze: str | None = None,
    config: File | None = None,
    observation: str = "grid",
    ghosts: bool = False,
) -> Options:
    return {
        "maze": maze,
        "config": _path("config", config),
        "observation": observation,
        "ghosts": ghosts,
    }


def haunted_options(
    opponent: str | Policy | None = None,
    maze: str | None = None,
    config: File | None = None,
    observation: str = "grid",
) -> Options:
    """Pac-Man's options, and who steers the ghosts if the rules do not."""
    options = pacman_options(maze, config, observation, ghosts=opponent is not None)
    if opponent is None:
        return options
    if not callable(opponent):
        opponent = operator.methodcaller("ask", opponent)
    return options | {"opponent": opponent}


def tactics_options(
    decks: Sequence[str] | None = None,
    cards: File | None = None,
    position: File | None = None,
) -> Options:
    return {
        "decks": decks.split(",") if isinstance(decks, str) else decks,
        "cards": _path("cards", cards),
        "position": _path("position", position),
    }


def opponent_options(
    opponent: str | Policy = "normal", seat: int = 1, **rest: Any
) -> Options:
    if not opponent:
        raise InputError("an opponent is needed; gamehall.tactics_env() has both seats")
    return {
        "opponent": opponent,
        "seat": whole("seat", seat),
        **tactics_options(**rest),
    }


def _path(name: str, file: File | None) -> str | None:
    if file is None:
        return None
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"{name} must be the path of a file, not {file!r:.60}")
    # Python may have changed its folder since the program started.
    return os.path.abspath(file)


def to_json(value: object) -> str:
    def refuse(part: object) -> None:
        raise InputError(f"an argument cannot be {part!r:.60}")

    return json.dumps(value, default=refuse)


def words(text: object) -> str:
    """Take out the tabs and the line ends, which would start another request."""
    return " ".join(str(text).split())


def whole(name: str, number: SupportsIndex) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise InputError(f"{name} must be a whole number, not {number!r:.60}") from None


def choose_seed(seed: SupportsIndex | None) -> int:
    """Check a seed. For None draw one, which random.seed() can make repeat."""
    if seed is None:
        return random.getrandbits(63)
    number = whole("a seed", seed)
    if not 0 <= number < 2**128:
        raise InputError(f"a seed must be from 0 to 2**128 - 1, not {number}")
    return number


def seed_text(seed: int) -> str:
    """Write a seed as a replay has it."""
    return f"{seed:032x}"


def check_reset_options(options: Options | None, known: Collection[str] = ()) -> None:
    for name in options or {}:
        if name not in known:
            raise InputError(
                f"reset() has no option {name!r:.60}; "
                "a game's options are given when its environment is made"
            )


def check_render_mode(mode: str | None, metadata: dict[str, Any]) -> str | None:
    choices = metadata["render_modes"]
    if mode is not None and mode not in choices:
        raise InputError(f"there is no render_mode {mode!r}; the choices are {choices}")
    return mode
