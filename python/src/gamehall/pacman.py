"""Pac-Man as a forward model, with its maze and its movers as attributes."""

import binascii
import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

from gamehall.cells import Cell, Cells
from gamehall.games import Game
from gamehall.options import File, Options, pacman_options

# Where each fact lies. internal/games/pacman/episode/facts.go writes them.
_LEVEL = slice(0, 20)  # the config's fingerprint, and the level's number
_LEVEL_NUMBER = slice(16, 20)
_SCORE = slice(20, 28)
_LIVES, _GHOST, _GHOST_COUNT, _ROW, _COLUMN, _FIRST_GHOST = range(28, 34)
_PER_GHOST = 3  # its row, its column and its mode
_MODES = ("scatter", "chase", "frightened", "waiting")


class _Fixtures(NamedTuple):
    """What lasts for a level."""

    columns: int
    walls: frozenset[Cell]
    power_pellets: frozenset[Cell]


_fixtures_by_level: dict[bytes, _Fixtures] = {}
_MAX_LEVELS = 64


# Games with the same food share one set, whose hash is then worked out once.
_cells = functools.lru_cache(maxsize=4096)(Cells)


class PacMan(Game):
    """Pac-Man, from one decision to the next. The actions are up, left, down and right.

    All four may be applied, but legal() lists only the ways that are open.
    With ghosts=True, it is turn 2 whenever a ghost has a choice of ways.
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
        ghosts: bool = False,
    ) -> None:
        self._open(seed, pacman_options(maze, config, observation, ghosts))

    def _options_in(self, view: Mapping[str, Any]) -> Options:
        own = self._options()
        options = super()._options_in(view)
        options |= {
            name: own[name] for name in ("observation", "ghosts") if name in own
        }
        return options | {"ghosts": True} if "ghost" in view else options

    def _facts(self) -> bytes:
        return binascii.a2b_base64(
            self._get_status().partition(";")[0].rpartition(" ")[2]
        )

    def _ghost_facts(self) -> bytes:
        facts = self._facts()
        return facts[_FIRST_GHOST:][: _PER_GHOST * facts[_GHOST_COUNT]]

    def _fixtures(self) -> _Fixtures:
        level = self._facts()[_LEVEL]
        fixtures = _fixtures_by_level.get(level)
        if fixtures is None:
            told = self._query("fixtures")
            columns = told["columns"]
            walls = frozenset(divmod(index, columns) for index in told["walls"])
            power = frozenset(divmod(index, columns) for index in told["power"])
            if len(_fixtures_by_level) >= _MAX_LEVELS:
                _fixtures_by_level.clear()
            fixtures = _fixtures_by_level[level] = _Fixtures(columns, walls, power)
        return fixtures

    @property
    def score(self) -> int:
        return int.from_bytes(self._facts()[_SCORE], "big")

    @property
    def level(self) -> int:
        """The level's number, from 1. The last pellet leads straight to the next."""
        return int.from_bytes(self._facts()[_LEVEL_NUMBER], "big")

    @property
    def ghost(self) -> int | None:
        """The index of the ghost that is on turn, or None if none is."""
        return self._facts()[_GHOST] if self.turn == 2 else None

    @property
    def lives(self) -> int:
        """The lives left, the one in play included."""
        return self._facts()[_LIVES]

    @property
    def position(self) -> Cell:
        """The cell that Pac-Man is on or coming to, where his next choice counts."""
        facts = self._facts()
        return facts[_ROW], facts[_COLUMN]

    @property
    def ghosts(self) -> tuple[Cell, ...]:
        """The cell that each ghost is in, in the order of the map."""
        facts = self._ghost_facts()
        return tuple(zip(facts[0::_PER_GHOST], facts[1::_PER_GHOST], strict=True))

    @property
    def modes(self) -> tuple[str, ...]:
        """Each ghost's: "scatter", "chase", "frightened", or "waiting" once eaten."""
        return tuple(_MODES[mode] for mode in self._ghost_facts()[2::_PER_GHOST])

    @property
    def walls(self) -> frozenset[Cell]:
        """The cells that Pac-Man cannot enter, the ghosts' door among them."""
        return self._fixtures().walls

    @property
    def food(self) -> Cells:
        """The cells that still hold a pellet of either kind."""
        facts = self._facts()
        bits = facts[_FIRST_GHOST + _PER_GHOST * facts[_GHOST_COUNT] :]
        return _cells(bits, self._fixtures().columns)

    @property
    def power_pellets(self) -> frozenset[Cell]:
        """Those of the food that frighten the ghosts."""
        food = self.food
        return frozenset(at for at in self._fixtures().power_pellets if at in food)
