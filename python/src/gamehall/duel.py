"""The card game as a PettingZoo environment, in which Python plays both seats."""

import copy
import random
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from gamehall.envs import TACTICS_METADATA
from gamehall.games import Array, Tactics
from gamehall.options import (
    File,
    Options,
    check_render_mode,
    choose_seed,
    seed_text,
    tactics_options,
    whole,
)
from gamehall.program import InputError, Program

SEATS = {"player_1": 1, "player_2": 2}


def tactics_env(
    *,
    decks: Sequence[str] | None = None,
    cards: File | None = None,
    position: File | None = None,
    render_mode: str | None = None,
) -> Any:
    """Return an AEC environment. An agent goes on acting until it ends its turn."""
    duel = Duel(tactics_options(decks, cards, position), render_mode)
    return OrderEnforcingWrapper(duel)


class Duel(AECEnv):  # type: ignore[misc]
    metadata = TACTICS_METADATA | {"name": "tactics_v0", "is_parallelizable": False}

    def __init__(self, options: Options, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self._program = Program()
        try:
            self._game = Tactics._open_in(self._program, options)
        except BaseException:
            self._program.close()
            raise
        self._seeds = random.Random()
        self.possible_agents = list(SEATS)
        numbers, actions = self._game._spaces()
        mask = spaces.Box(0, 1, (int(actions.n),), np.int8)
        seen = spaces.Dict(observation=numbers, action_mask=mask)
        # Each agent has spaces of its own, because a space has its own random numbers.
        self.observation_spaces = {agent: copy.deepcopy(seen) for agent in SEATS}
        self.action_spaces = {agent: copy.deepcopy(actions) for agent in SEATS}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Options | None = None) -> None:
        seed = choose_seed(self._seeds.getrandbits(63) if seed is None else seed)
        self._seeds.seed(seed)
        self._game._change("restart", seed_text(seed))
        self._game.seed = seed
        self.agents = list(SEATS)
        self.agent_selection = self.agents[self._game.turn - 1]
        self.rewards = dict.fromkeys(SEATS, 0.0)
        self._cumulative_rewards = dict.fromkeys(SEATS, 0.0)
        self.terminations = dict.fromkeys(SEATS, False)
        self.truncations = dict.fromkeys(SEATS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in SEATS}

    def observe(self, agent: str) -> dict[str, Array]:
        if agent not in SEATS:
            raise InputError(f"there is no agent {agent!r}; they are {list(SEATS)}")
        observation, mask = self._game.observe(SEATS[agent])
        return {"observation": observation, "action_mask": mask}

    def step(self, action: SupportsIndex) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._game._change("step", whole("an action", action))
        if not self._game.over:
            self.agent_selection = self.agents[self._game.turn - 1]
            return
        for agent, seat in SEATS.items():
            self.rewards[agent] = 1.0 if seat == self._game.winner else -1.0
            self.terminations[agent] = True
        self._accumulate_rewards()

    def game(self) -> Tactics:
        """Return a copy of the game, secrets and all. It lasts until close()."""
        return self._game.clone()

    def save_replay(self, path: File) -> None:
        self._game.save_replay(path)

    def render(self) -> str | None:
        return self._game.text() if self.render_mode else None

    def close(self) -> None:
        self._program.close()
