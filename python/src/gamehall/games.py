"""The forward model: games that can be copied, compared and tried out, for search."""

import base64
import json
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
    Policy,
    choose_seed,
    seed_text,
    tactics_options,
    to_json,
    whole,
    words,
)
from gamehall.past import Change, Kept, Past, ask, changes_of, opening_of, past_of
from gamehall.program import InputError, Program, shared_program

G = TypeVar("G", bound="Game")
Array = NDArray[Any]

# In a tree of games a mark starts each status. This gives a child's from its parent's.
_DEEPER = {"{": "|", "|": "}", "}": "~"}


class Game:
    """A game in progress. It is a value: it can be compared, copied and pickled.

    Where a method takes a seat, the default is the one on turn, or 1 after the end.
    """

    __slots__ = ("_ahead", "_kept", "_past", "_status", "seed")
    NAME: ClassVar[str]

    _past: Past
    # The program's copy of this game, or of one that it has come from.
    _kept: Kept | None
    # The program's "TURN KEY SCORE FACTS;ACTION;ACTION...", or "" if it must be asked.
    _status: str
    # The statuses of the games that follow, if they came with this one's.
    _ahead: str
    seed: int
    """The seed that the game began with."""

    @classmethod
    def _opening(cls, program: Program, options: Options) -> Past:
        """Check some options, and return a past that needs none of their files."""
        checked = program.query(f"check 0 {cls.NAME} {to_json(options)}")
        for warning in checked["warnings"]:
            warnings.warn(warning, stacklevel=4)
        return (None, "open", f"{cls.NAME} {to_json(checked['inline'] or options)}")

    def _open(self, seed: int | None, options: Options) -> None:
        seed = choose_seed(seed)
        opening = self._opening(shared_program(), options)
        self._become((opening, "start", seed_text(seed)), seed)

    def _become(self: G, past: Past, seed: int, kept: Kept | None = None) -> G:
        self._past = past
        self._kept = kept
        self._status = self._ahead = ""
        self.seed = seed
        return self

    def _call(self, verb: str, argument: object = "") -> str:
        answer, self._kept = ask(self._past, self._kept, verb, argument)
        return answer

    def _query(self, verb: str, argument: object = "") -> Any:
        return json.loads(self._call(verb, argument))

    def _change(self, verb: str, argument: str) -> None:
        past = (self._past, verb, argument)
        # Nothing is set until the answer has come, so an error changes nothing.
        self._status, self._kept = ask(past, self._kept, "status", "")
        self._past = past
        self._ahead = ""

    def _get_status(self) -> str:
        if not self._status:
            self._status = self._call("status")
        return self._status

    def _first_seats_score(self) -> int:
        return int(self._get_status().split(" ", 3)[2])

    def _seat(self, seat: int | None) -> int:
        return (self.turn or 1) if seat is None else whole("a seat", seat)

    @classmethod
    def from_view(
        cls: type[G],
        view: Mapping[str, Any],
        *,
        seed: int | None = None,
        **options: Any,
    ) -> G:
        """Start from the view that a bot is sent. The seed deals what it hides."""
        game = cls(**options)
        game.follow(view, seed=seed)
        return game

    def follow(self, view: Mapping[str, Any], *, seed: int | None = None) -> None:
        """Become the game in a view, keeping what no view shows where it still fits."""
        if not isinstance(view, Mapping):
            raise InputError(f"a view must be a dict, not {view!r:.60}")
        seed = choose_seed(seed)
        shown = dict(view)
        before = self._with_options(self._options_in(shown))
        shown.pop("rules", None)
        full_view = before._call("complete", f"{seed_text(seed)} {to_json(shown)}")
        past = (opening_of(before._past), "rebuild", f"{seed_text(seed)} {full_view}")
        self._become(past, seed)

    def _options(self) -> Options:
        options: Options = json.loads(opening_of(self._past)[2].partition(" ")[2])
        return options

    def _options_in(self, view: Mapping[str, Any]) -> Options:
        """Return the options of the match that a view is of, as far as it says."""
        options = self._options()
        if view.get("rules") in (None, options.get("rules")):
            return options
        return {"rules": view["rules"]}

    def _with_options(self, options: Options) -> "Game":
        """Return this game if it has these options, and else a new one that has."""
        if options == self._options():
            return self
        other = object.__new__(type(self))
        other._open(0, options)
        return other

    def clone(self: G) -> G:
        """Return a copy, with the same hidden cards and dice."""
        if self._kept is None or self._kept.program.trouble:
            self._call("status")  # or each clone would play the whole past again
        clone = object.__new__(type(self))
        clone._past = self._past
        clone._kept = self._kept
        clone._status = self._status
        clone._ahead = self._ahead
        clone.seed = self.seed
        return clone

    def __copy__(self: G) -> G:
        return self.clone()

    def __deepcopy__(self: G, memo: object) -> G:
        return self.clone()

    def __getstate__(self) -> tuple[list[Change], int]:
        # Pickle would recurse once for each tuple of a past, so it gets a flat list.
        return changes_of(self._past), self.seed

    def __setstate__(self, state: tuple[list[Change], int]) -> None:
        changes, seed = state
        self._become(past_of(changes), seed)

    def key(self) -> str:
        """Return 32 digits that are the same for equal games, in any process.

        Games are equal if the same actions will always have the same results in both.
        """
        return self._get_status()[2:34]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self.key() == other.key()

    def __hash__(self) -> int:
        """It changes with the game, so leave a game alone once it is in a dict."""
        return hash(self.key())

    def legal(self) -> list[str]:
        """Return the actions open to the seat on turn, and none after the end."""
        return (self._status or self._get_status()).split(";")[1:]

    def children(self: G) -> list[tuple[str, G]]:
        """Return each legal action, and the game after it. This one does not change."""
        ahead = self._ahead or self._call("children")
        if not ahead:
            return []
        mark, deeper = ahead[0], _DEEPER[ahead[0]]
        children = []
        for action, text in zip(self.legal(), ahead[1:].split(mark), strict=True):
            status, has_more, more = text.partition(deeper)
            child = object.__new__(type(self))
            child._ahead = has_more + more
            child._past = (self._past, "apply", action)
            child._kept = self._kept
            child._status = status
            child.seed = self.seed
            children.append((action, child))
        return children

    def apply(self, action: str | SupportsIndex) -> None:
        """Take an action, by its name or by an environment's number for it.

        If it is refused, raise InputError and change nothing.
        """
        name = action if isinstance(action, str) else self.action_name(action)
        self._change("apply", words(name))

    def _decide(self, policy: Policy) -> str:
        """Return the name of the action that a policy chooses, on a copy of its own."""
        choice = policy(self.clone())
        if isinstance(choice, str):
            return choice
        if not isinstance(choice, SupportsIndex):
            raise InputError(
                f"the function must return an action or its number, not {choice!r:.60}"
            )
        return self.action_name(choice)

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
        action: str = self._query("ask", words(bot))
        return action

    def finish(self, bot: str = "random") -> None:
        """Have a built-in bot play every seat to the end. Redeal first, to vary it."""
        self._change("finish", words(bot))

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

    def picture(self, seat: int | None = None) -> NDArray[np.uint8]:
        """Draw what a seat sees, as rows of red, green and blue pixels."""
        drawn = self._query("picture", self._seat(seat))
        pixels = np.frombuffer(base64.b64decode(drawn["rgba"]), np.uint8)
        return pixels.reshape(drawn["height"], drawn["width"], 4)[..., :3].copy()

    def _repr_png_(self) -> bytes:
        """A notebook shows a game by this."""
        return base64.b64decode(self._query("png", self._seat(None)))

    def _render(self, mode: str | None, seat: int | None = None) -> Array | str:
        return self.picture(seat) if mode == "rgb_array" else self.text(seat)

    def save_replay(self, path: File) -> None:
        """Write a file for the viewer. An unfinished game is called off in the file."""
        # The program's clones have no list of inputs, so the past is played again.
        replay, _ = ask(self._past, None, "replay", "")
        Path(path).write_text(replay + "\n", encoding="utf-8")

    def _spaces(self) -> tuple[spaces.Box, "spaces.Discrete[np.int64]"]:
        return read_spaces(self._query("spaces"))


def read_spaces(described: Any) -> tuple[spaces.Box, "spaces.Discrete[np.int64]"]:
    highest = np.array(described["highest"], described["type"])
    observations = spaces.Box(0, highest, dtype=described["type"])
    return observations, spaces.Discrete(described["actions"])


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
        self._open(seed, tactics_options(decks, cards, position))

    @property
    def winner(self) -> int:
        """The seat that has won, or 0 while the game goes on."""
        return {0: 0, 1: 1, -1: 2}[self._first_seats_score()]
