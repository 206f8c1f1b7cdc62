"""Gymnasium environments of one game each."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from gamehall.batch import Batch
from gamehall.games import Array, Game, Tactics
from gamehall.options import (
    File,
    Options,
    Policy,
    check_render_mode,
    check_reset_options,
    choose_seed,
    haunted_options,
    opponent_options,
    whole,
)
from gamehall.pacman import PacMan
from gamehall.program import InputError

Info = dict[str, Any]

# A decision of Pac-Man lasts about a sixth of a second.
PACMAN_METADATA = {"render_modes": ["rgb_array", "ansi"], "render_fps": 6}
TACTICS_METADATA = {"render_modes": ["rgb_array", "ansi"], "render_fps": 2}


class Env(gymnasium.Env[Array, Any]):
    """What the two games' environments share."""

    def __init__(
        self, kind: type[Game], options: Options, render_mode: str | None
    ) -> None:
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self._batch = Batch(kind, options, size=1)
        self._playing = False
        self.observation_space = self._batch.observation_space
        self.action_space = self._batch.action_space

    def reset(
        self, *, seed: int | None = None, options: Options | None = None
    ) -> tuple[Array, Info]:
        check_reset_options(options)
        super().reset(seed=None if seed is None else choose_seed(seed))
        self._batch.reset({0: seed}, self.np_random)
        self._playing = True
        return self._batch.observations[0].copy(), self._info()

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
        cut_short = batch.truncated.item()
        self._playing = not (over or cut_short)
        observation = batch.observations[0].copy()
        return observation, batch.rewards.item(), over, cut_short, self._info()

    def _info(self) -> Info:
        batch = self._batch
        return {"action_mask": batch.masks[0].copy(), "illegal": batch.illegal.item()}

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions are legal, as MaskablePPO asks."""
        mask: Array = self._batch.masks[0]
        return mask.astype(np.bool_)

    def random_action(self) -> int:
        """Return a legal action, drawn afresh at each step."""
        return int(self._batch.random_actions.item())

    def game(self) -> Game:
        """Return a copy of the game, secrets and all."""
        return self._batch.game(0)

    def save_replay(self, path: File) -> None:
        self.game().save_replay(path)

    def render(self) -> Any:
        return self._batch.render(0, self.render_mode)

    def close(self) -> None:
        self._batch.close()


class PacManEnv(Env):
    """gamehall/PacMan-v0: a step is one decision, and its reward is the points won.

    An opponent steers the ghosts. It is one of their built-in bots, or a function.
    """

    metadata = PACMAN_METADATA

    def __init__(
        self,
        *,
        maze: str | None = None,
        config: File | None = None,
        observation: str = "grid",
        opponent: str | Policy | None = None,
        render_mode: str | None = None,
    ) -> None:
        options = haunted_options(
            opponent, maze=maze, config=config, observation=observation
        )
        super().__init__(PacMan, options, render_mode)


class TacticsEnv(Env):
    """gamehall/Tactics-v0: one seat against a bot. A win gives 1, and a loss -1.

    The opponent is a built-in bot's name, or a function such as run_bot takes.
    """

    metadata = TACTICS_METADATA

    def __init__(
        self,
        *,
        opponent: str | Policy = "normal",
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
