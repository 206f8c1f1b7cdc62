"""The forward model: games that can be cloned and tried out, for search."""

import base64
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, SupportsIndex, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gamehall.options import (
    File,
    Options,
    choose_seed,
    pacman_options,
    seed_text,
    tactics_options,
    to_json,
    whole,
)
from gamehall.program import Program, shared_program

G = TypeVar("G", bound="Game")
Array = NDArray[Any]

# Clones wait for the next request, but no more of them than this.
_MAX_WAITING = 4096


class Game:
    """A game in progress. Its state is in the program, which frees it with this object.

    Where a method takes a seat, the default is the one on turn, or 1 after the end.
    """

    __slots__ = ("_handle", "_program", "_status", "seed")
    NAME: ClassVar[str]

    _program: Program
    _handle: int
    # The program's last "TURN;SCORE;ACTION;ACTION...", or "" if it must be asked.
    _status: str
    seed: int
    """The seed that the game began with."""

    def _attach(self, program: Program, seed: int) -> None:
        self._handle = next(program.numbers)
        self._program = program
        self._status = ""
        self.seed = seed

    def _open(self, program: Program, seed: int | None, options: Options) -> None:
        self._attach(program, choose_seed(seed))
        argument = f"{self.NAME} {seed_text(self.seed)} {to_json(options)}"
        for warning in self._query("open", argument):
            warnings.warn(warning, stacklevel=3)

    @classmethod
    def _open_in(cls: type[G], program: Program, options: Options) -> G:
        game = cls.__new__(cls)
        game._open(program, 0, options)
        return game

    def __del__(self) -> None:
        if hasattr(self, "_program"):  # a wrong argument stops __init__ before that
            self._program.waiting.append(f"- drop {self._handle}\n")

    def _query(self, verb: str, argument: object = "") -> Any:
        return self._program.query(f"{verb} {self._handle} {argument}")

    def _change(self, verb: str, argument: object = "") -> str:
        self._status = ""  # after a Ctrl-C the old one would be wrong
        self._status = self._program.call(f"{verb} {self._handle} {argument}")
        return self._status

    def _get_status(self) -> str:
        return self._status or self._change("status")

    def _first_seats_score(self) -> int:
        return int(self._get_status().split(";", 2)[1])

    def _seat(self, seat: int | None) -> int:
        return (self.turn or 1) if seat is None else whole("a seat", seat)

    @classmethod
    def from_view(
        cls: type[G], view: Mapping[str, Any], *, seed: int | None = None, **files: Any
    ) -> G:
        """Start from the view that a bot is sent. The seed deals what it hides.

        Name the cards= or the config= unless the game is played with built-in ones.
        """
        game = cls(**files)
        game.follow(view, seed=seed)
        return game

    def follow(self, view: Mapping[str, Any], *, seed: int | None = None) -> None:
        """Become the game in a view, keeping what no view shows where it still fits."""
        seed = choose_seed(seed)
        self._change("rebuild", f"{seed_text(seed)} {to_json(view)}")
        self.seed = seed

    def clone(self: G) -> G:
        """Return a copy, with the same hidden cards and dice."""
        program = self._program
        clone = type(self).__new__(type(self))
        clone._attach(program, self.seed)
        clone._status = self._status
        program.waiting.append(f"- clone {self._handle} {clone._handle}\n")
        if len(program.waiting) > _MAX_WAITING or program.trouble:
            clone._change("status")
        return clone

    def __copy__(self: G) -> G:
        return self.clone()

    def __deepcopy__(self: G, memo: object) -> G:
        return self.clone()

    def legal(self) -> list[str]:
        """Return the actions open to the seat on turn, and none after the end."""
        return self._get_status().split(";")[2:]

    def apply(self, action: str) -> None:
        """Take an action. If it is refused, raise InputError and change nothing."""
        self._change("apply", action)

    @property
    def turn(self) -> int:
        """The seat that acts next, from 1, or 0 after the end."""
        return int(self._get_status()[0])

    @property
    def over(self) -> bool:
        return self._get_status()[0] == "0"

    def view(self, seat: int | None = None) -> dict[str, Any]:
        """Return what a bot in a seat would be sent."""
        view: dict[str, Any] = self._query("view", self._seat(seat))
        return view

    def redeal(self, seat: int | None = None, *, seed: int | None = None) -> None:
        """Draw afresh all that a seat cannot know: hidden cards, decks and dice."""
        self._change("redeal", f"{seed_text(choose_seed(seed))} {self._seat(seat)}")

    def ask(self, bot: str) -> str:
        """Return the action that a built-in bot would take."""
        action: str = self._query("ask", bot)
        return action

    def finish(self, bot: str = "random") -> None:
        """Have a built-in bot play every seat to the end. Redeal first, to vary it."""
        self._change("finish", bot)

    def observe(self, seat: int | None = None) -> tuple[Array, NDArray[np.int8]]:
        """Return a seat's observation and action mask, as an environment would."""
        seen = self._query("observe", self._seat(seat))
        mask = np.zeros(seen["actions"], np.int8)
        mask[seen["legal"]] = 1
        numbers = base64.b64decode(seen["observation"])
        return np.frombuffer(numbers, seen["type"]).copy(), mask

    def action_name(self, number: SupportsIndex) -> str:
        """Return the action that an environment's number stands for at present."""
        name: str = self._query("name", whole("an action", number))
        return name

    def text(self, seat: int | None = None) -> str:
        """Draw what a seat sees, in characters."""
        text: str = self._query("text", self._seat(seat))
        return text

    def __str__(self) -> str:
        return self.text()

    def save_replay(self, path: File) -> None:
        """Write a file for the viewer. An unfinished game is given up in the file."""
        replay = self._program.call(f"replay {self._handle}")
        Path(path).write_text(replay + "\n", encoding="utf-8")

    def _spaces(self) -> tuple[spaces.Box, "spaces.Discrete[np.int64]"]:
        described = self._query("spaces")
        highest = np.array(described["highest"], described["type"])
        observations = spaces.Box(0, highest, dtype=described["type"])
        return observations, spaces.Discrete(described["actions"])


class PacMan(Game):
    """Pac-Man, from one decision to the next. The actions are up, left, down and right.

    All four may be applied, but legal() lists only the ways that are open.
    """

    __slots__ = ()
    NAME = "pacman"

    def __init__(
        self,
        seed: int | None = None,
        *,
        maze: str | None = None,
        config: File | None = None,
        observation: str = "grid",
    ) -> None:
        self._open(shared_program(), seed, pacman_options(maze, config, observation))

    @property
    def score(self) -> int:
        return self._first_seats_score()

    def picture(self) -> NDArray[np.uint8]:
        """Draw the screen, as 576 rows of 448 red, green and blue pixels."""
        drawn = self._query("picture")
        pixels = np.frombuffer(base64.b64decode(drawn["rgba"]), np.uint8)
        return pixels.reshape(drawn["height"], drawn["width"], 4)[..., :3].copy()


class Tactics(Game):
    """The card game, for both seats. The actions are such as "move b3 d3" and "end"."""

    __slots__ = ()
    NAME = "tactics"

    def __init__(
        self,
        seed: int | None = None,
        *,
        decks: Sequence[str] | None = None,
        cards: File | None = None,
        position: File | None = None,
    ) -> None:
        self._open(shared_program(), seed, tactics_options(decks, cards, position))

    @property
    def winner(self) -> int:
        """The seat that has won, or 0 while the game goes on."""
        return {0: 0, 1: 1, -1: 2}[self._first_seats_score()]
