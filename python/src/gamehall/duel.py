"""PettingZoo environments, in which Python plays both sides of a game."""

import copy
import random
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from gamehall.envs import PACMAN_METADATA, TACTICS_METADATA
from gamehall.games import Array, Game, Tactics
from gamehall.options import (
    File,
    Options,
    check_render_mode,
    check_reset_options,
    choose_seed,
    seed_text,
    whole,
)
from gamehall.pacman import PacMan
from gamehall.past import opening_of
from gamehall.program import InputError


def tactics_env(
    *,
    decks: Sequence[str] | None = None,
    cards: File | None = None,
    position: File | None = None,
    render_mode: str | None = None,
) -> Any:
    """Return an AEC environment. An agent goes on acting until it ends its turn."""
    game = Tactics(0, decks=decks, cards=cards, position=position)
    return OrderEnforcingWrapper(CardDuel(game, render_mode))


def pacman_env(
    *,
    maze: str | None = None,
    config: File | None = None,
    observation: str = "grid",
    render_mode: str | None = None,
) -> Any:
    """Return an AEC environment. One agent is Pac-Man, and one steers every ghost."""
    game = PacMan(0, maze=maze, config=config, observation=observation, ghosts=True)
    return OrderEnforcingWrapper(Chase(game, render_mode))


class Duel(AECEnv):  # type: ignore[misc]
    """What the two games' environments share. What one agent wins, the other loses."""

    AGENTS: tuple[str, str]

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = check_render_mode(render_mode, self.metadata)
        self._game = game
        self._seeds = random.Random()
        self.possible_agents = list(self.AGENTS)
        numbers, actions = game._spaces()
        mask = spaces.Box(0, 1, (int(actions.n),), np.int8)
        seen = spaces.Dict(observation=numbers, action_mask=mask)
        # Each agent has spaces of its own, because a space has its own random numbers.
        self.observation_spaces = {agent: copy.deepcopy(seen) for agent in self.AGENTS}
        self.action_spaces = {agent: copy.deepcopy(actions) for agent in self.AGENTS}

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Options | None = None) -> None:
        check_reset_options(options, ["options"])  # PettingZoo's api_test passes that
        seed = choose_seed(self._seeds.getrandbits(63) if seed is None else seed)
        self._seeds.seed(seed)
        opening = opening_of(self._game._past)
        self._game._become((opening, "start", seed_text(seed)), seed)
        self.agents = list(self.AGENTS)
        self.agent_selection = self.AGENTS[self._game.turn - 1]
        self.rewards = dict.fromkeys(self.AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.AGENTS, 0.0)
        self.terminations = dict.fromkeys(self.AGENTS, False)
        self.truncations = dict.fromkeys(self.AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.AGENTS}

    def observe(self, agent: str) -> dict[str, Array]:
        if agent not in self.AGENTS:
            raise InputError(f"there is no agent {agent!r}; they are {self.AGENTS}")
        observation, mask = self._game.observe(self.AGENTS.index(agent) + 1)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: SupportsIndex) -> None:
        agent, game = self.agent_selection, self._game
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        before = game._first_seats_score()
        game._change("step", str(whole("an action", action)))
        won = game._first_seats_score() - before
        self.rewards = dict(zip(self.AGENTS, (float(won), float(-won)), strict=True))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        if game.over:
            self.terminations = dict.fromkeys(self.AGENTS, True)
        elif self._has_gone_on_too_long():
            self.truncations = dict.fromkeys(self.AGENTS, True)
        else:
            self.agent_selection = self.AGENTS[game.turn - 1]

    def _has_gone_on_too_long(self) -> bool:
        return False

    def game(self) -> Game:
        """Return a copy of the game, secrets and all."""
        return self._game.clone()

    def save_replay(self, path: File) -> None:
        self._game.save_replay(path)

    def render(self) -> Array | str | None:
        return self._game._render(self.render_mode) if self.render_mode else None

    def close(self) -> None:
        """Do nothing, as its game frees itself like any other."""


class CardDuel(Duel):
    AGENTS = ("player_1", "player_2")
    metadata = TACTICS_METADATA | {"name": "tactics_v0", "is_parallelizable": False}


class Chase(Duel):
    """An observation also has "ghost": the cell of the one on turn, or zeros."""

    AGENTS = ("pacman", "ghosts")
    metadata = PACMAN_METADATA | {"name": "pacman_v0", "is_parallelizable": False}
    _game: PacMan

    def __init__(self, game: PacMan, render_mode: str | None) -> None:
        super().__init__(game, render_mode)
        for seen in self.observation_spaces.values():
            seen["ghost"] = spaces.Box(0, 255, (2,), np.uint8)

    def observe(self, agent: str) -> dict[str, Array]:
        ghost = self._game.ghost
        cell = (0, 0) if ghost is None else self._game.ghosts[ghost]
        return super().observe(agent) | {"ghost": np.array(cell, np.uint8)}

    def _has_gone_on_too_long(self) -> bool:
        return bool(self._game._query("overrun"))
