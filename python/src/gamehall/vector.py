"""Gymnasium vector environments, whose games all step in one request."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from gamehall.batch import Batch
from gamehall.envs import PACMAN_METADATA, TACTICS_METADATA, Info
from gamehall.games import Array, Game, Tactics
from gamehall.options import (
    File,
    Options,
    check_render_mode,
    check_reset_options,
    choose_seed,
    haunted_options,
    opponent_options,
    whole,
)
from gamehall.pacman import PacMan
from gamehall.program import InputError

_AUTORESET = {"autoreset_mode": AutoresetMode.NEXT_STEP}


def _read_autoreset_mode(mode: str | AutoresetMode) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        choices = [choice.value for choice in AutoresetMode]
        raise InputError(
            f"there is no autoreset_mode {mode!r:.60}; the choices are {choices}"
        ) from None


class VectorEnv(gymnasium.vector.VectorEnv[Array, Any, Array]):
    """By default a game that has ended ignores its next action, and begins again.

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
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self.autoreset_mode = _read_autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.num_envs = whole("num_envs", num_envs)
        limit = 0
        if max_episode_steps is not None:
            limit = whole("max_episode_steps", max_episode_steps)
            if limit < 1:
                raise InputError(f"max_episode_steps must be at least 1, not {limit}")
        options = self._read_options(**options)
        self._batch = Batch(self._kind, options, self.num_envs, limit)
        self._copy = copy
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self.single_observation_space = self._batch.observation_space
        self.single_action_space = self._batch.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | Array | None = None,
        options: Options | None = None,
    ) -> tuple[Array, Info]:
        """One seed gives the games that seed and those after it."""
        check_reset_options(options, ["reset_mask"])
        chosen = np.asarray((options or {}).get("reset_mask", self._everywhere))
        if chosen.shape != self._everywhere.shape or chosen.dtype != np.bool_:
            raise InputError(
                f"reset_mask must be {self.num_envs} booleans, "
                f"not {chosen.dtype} of shape {chosen.shape}"
            )
        seeds: Sequence[int | None]
        if isinstance(seed, np.ndarray):
            seed = seed.tolist()
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, Sequence):
            seeds = seed
        else:
            first = choose_seed(seed)
            super().reset(seed=first)
            seeds = range(first, first + self.num_envs)
        if len(seeds) != self.num_envs:
            raise InputError(
                f"there are {len(seeds)} seeds for {self.num_envs} environments"
            )
        indexes = np.flatnonzero(chosen).tolist()
        self._batch.reset({index: seeds[index] for index in indexes}, self.np_random)
        return self._give(self._batch.observations), self._info()

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        batch = self._batch
        numbers = np.asarray(actions)
        if numbers.shape != batch.actions.shape or numbers.dtype.kind not in "iu":
            raise InputError(
                f"the actions must be {self.num_envs} whole numbers, "
                f"not {numbers.dtype} of shape {numbers.shape}"
            )
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended().any():
            raise ResetNeeded("a game has ended; call reset() with a reset_mask")
        batch.actions[:] = numbers
        batch.step()
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ended().any():
            return self._begin_again()
        return (
            self._give(batch.observations),
            batch.rewards.copy(),
            batch.terminated.copy(),
            batch.truncated.copy(),
            self._info(),
        )

    def _ended(self) -> Array:
        ended: Array = self._batch.terminated | self._batch.truncated
        return ended

    def _begin_again(self) -> tuple[Array, Array, Array, Array, Info]:
        """Finish a step of SAME_STEP, which puts the end of an episode in the info."""
        batch = self._batch
        ended = self._ended()
        indexes = np.flatnonzero(ended).tolist()
        results = batch.rewards.copy(), batch.terminated.copy(), batch.truncated.copy()
        last_observations = np.full(self.num_envs, None)
        for index in indexes:
            last_observations[index] = batch.observations[index].copy()
        final = {
            "final_obs": last_observations,
            "_final_obs": ended,
            "final_info": {
                "action_mask": batch.masks * ended[:, None],
                "_action_mask": ended.copy(),
                "illegal": batch.illegal & ended,
                "_illegal": ended.copy(),
            },
            "_final_info": ended.copy(),
        }
        batch.reset(dict.fromkeys(indexes), self.np_random)
        return self._give(batch.observations), *results, self._info() | final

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
        """Return a copy of one game, secrets and all."""
        return self._batch.game(index)

    def save_replay(self, index: int, path: File) -> None:
        """Save one game. For a whole episode, do so at the step that ends it."""
        self.game(index).save_replay(path)

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(
            self._batch.render(index, self.render_mode)
            for index in range(self.num_envs)
        )

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_batch"):  # a wrong argument stops __init__ before that
            self._batch.close()


class PacManVectorEnv(VectorEnv):
    metadata = PACMAN_METADATA | _AUTORESET
    _kind = PacMan
    _read_options = staticmethod(haunted_options)


class TacticsVectorEnv(VectorEnv):
    metadata = TACTICS_METADATA | _AUTORESET
    _kind = Tactics
    _read_options = staticmethod(opponent_options)
