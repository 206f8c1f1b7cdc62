"""Gymnasium environments of one game each."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from gamehall.batch import Batch
from gamehall.games import Array, Game, PacMan, Tactics
from gamehall.options import (
    File,
    Options,
    check_render_mode,
    choose_seed,
    opponent_options,
    pacman_options,
    whole,
)
from gamehall.program import InputError

Info = dict[str, Any]

# A decision of Pac-Man lasts about a sixth of a second.
PACMAN_METADATA = {"render_modes": ["rgb_array", "ansi"], "render_fps": 6}
TACTICS_METADATA = {"render_modes": ["ansi"], "render_fps": 1}


class Env(gymnasium.Env[Array, Any]):
    """What the two games' environments share."""

    def __init__(
        self, kind: type[Game], options: Options, render_mode: str | None
    ) -> None:
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self._batch = Batch(kind, options, size=1)
        self._seat = options.get("seat", 1)
        self._playing = False
        self.observation_space = self._batch.observation_space
        self.action_space = self._batch.action_space
        self._observation = self._batch.observations[0]
        self._mask: Array = self._batch.masks[0]

    def reset(
        self, *, seed: int | None = None, options: Options | None = None
    ) -> tuple[Array, Info]:
        super().reset(seed=None if seed is None else choose_seed(seed))
        self._batch.reset([seed], self.np_random)
        self._playing = True
        return self._observation.copy(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        if not self._playing:
            raise ResetNeeded("no episode is being played; call reset()")
        batch = self._batch
        try:
            batch.actions[0] = whole("an action", action)
        except OverflowError:
            raise InputError(f"there is no action {action}") from None
        batch.step()
        over = batch.terminated.item()
        self._playing = not over
        return self._observation.copy(), batch.rewards.item(), over, False, self._info()

    def _info(self) -> Info:
        return {"action_mask": self._mask.copy(), "illegal": self._batch.illegal.item()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions are legal, as MaskablePPO asks."""
        return self._mask.astype(np.bool_)

    def random_action(self) -> int:
        """Return a legal action, drawn afresh at each step."""
        return int(self._batch.random_actions.item())

    def game(self) -> Game:
        """Return a copy of the game, secrets and all. It lasts until close()."""
        return self._batch.game(0)

    def save_replay(self, path: File) -> None:
        self.game().save_replay(path)

    def render(self) -> Any:
        return self._batch.render(0, self.render_mode, self._seat)

    def close(self) -> None:
        self._batch.program.close()


class PacManEnv(Env):
    """gamehall/PacMan-v0: a step is one decision, and its reward is the points won."""

    metadata = PACMAN_METADATA

    def __init__(
        self,
        *,
        maze: str | None = None,
        config: File | None = None,
        observation: str = "grid",
        render_mode: str | None = None,
    ) -> None:
        super().__init__(PacMan, pacman_options(maze, config, observation), render_mode)


class TacticsEnv(Env):
    """gamehall/Tactics-v0: one seat against a bot. A win gives 1, and a loss -1."""

    metadata = TACTICS_METADATA

    def __init__(
        self,
        *,
        opponent: str = "normal",
        seat: int = 1,
        decks: Sequence[str] | None = None,
        cards: File | None = None,
        position: File | None = None,
        render_mode: str | None = None,
    ) -> None:
        options = opponent_options(
            opponent, seat, decks=decks, cards=cards, position=position
        )
        super().__init__(Tactics, options, render_mode)
