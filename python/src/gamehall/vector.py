"""Gymnasium vector environments, whose games all step in one request."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from gamehall.batch import Batch
from gamehall.envs import PACMAN_METADATA, TACTICS_METADATA, Info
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

_AUTORESET = {"autoreset_mode": AutoresetMode.NEXT_STEP}


class VectorEnv(gymnasium.vector.VectorEnv[Array, Any, Array]):
    """A game that has ended ignores its next action, and begins again instead.

    With copy=False each step overwrites the observations and masks of the one before.
    Any other keywords are those of the single environment.
    """

    _kind: type[Game]
    _read_options: Callable[..., Options]

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = None,
        copy: bool = True,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self.num_envs = whole("num_envs", num_envs)
        limit = 0
        if max_episode_steps is not None:
            limit = whole("max_episode_steps", max_episode_steps)
            if limit < 1:
                raise InputError(f"max_episode_steps must be at least 1, not {limit}")
        options = self._read_options(**options)
        self._batch = Batch(self._kind, options, self.num_envs, limit)
        self._seat = options.get("seat", 1)
        self._copy = copy
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self.single_observation_space = self._batch.observation_space
        self.single_action_space = self._batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: Options | None = None,
    ) -> tuple[Array, Info]:
        """One seed gives the games that seed and those after it."""
        if options and "reset_mask" in options:
            raise InputError(
                "reset_mask is not supported; ended games reset themselves"
            )
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, Sequence):
            seeds = seed
        else:
            first = choose_seed(seed)
            super().reset(seed=first)
            seeds = range(first, first + self.num_envs)
        self._batch.reset(seeds, self.np_random)
        return self._give(self._batch.observations), self._info()

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        batch = self._batch
        numbers = np.asarray(actions)
        if numbers.shape != batch.actions.shape or numbers.dtype.kind not in "iu":
            raise InputError(
                f"the actions must be {self.num_envs} whole numbers, "
                f"not {numbers.dtype} of shape {numbers.shape}"
            )
        batch.actions[:] = numbers
        batch.step()
        return (
            self._give(batch.observations),
            batch.rewards.copy(),
            batch.terminated.copy(),
            batch.truncated.copy(),
            self._info(),
        )

    def _give(self, shared: Array) -> Array:
        return shared.copy() if self._copy else shared

    def _info(self) -> Info:
        # By Gymnasium's convention, "_key" says which games have a "key".
        return {
            "action_mask": self._give(self._batch.masks),
            "_action_mask": self._everywhere.copy(),
            "illegal": self._batch.illegal.copy(),
            "_illegal": self._everywhere.copy(),
        }

    def action_masks(self) -> NDArray[np.bool_]:
        return self._batch.masks.astype(np.bool_)

    def random_actions(self) -> NDArray[np.int64]:
        """Return a legal action for each game, far sooner than sampling the masks."""
        return self._batch.random_actions.copy()

    def game(self, index: int) -> Game:
        """Return a copy of one game, secrets and all. It lasts until close()."""
        return self._batch.game(index)

    def save_replay(self, index: int, path: File) -> None:
        """Save one game. For a whole episode, do so at the step that ends it."""
        self.game(index).save_replay(path)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(
            self._batch.render(index, self.render_mode, self._seat)
            for index in range(self.num_envs)
        )

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_batch"):  # a wrong argument stops __init__ before that
            self._batch.program.close()


class PacManVectorEnv(VectorEnv):
    metadata = PACMAN_METADATA | _AUTORESET
    _kind = PacMan
    _read_options = staticmethod(pacman_options)


class TacticsVectorEnv(VectorEnv):
    metadata = TACTICS_METADATA | _AUTORESET
    _kind = Tactics
    _read_options = staticmethod(opponent_options)
