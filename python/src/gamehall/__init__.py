"""Pac-Man and a tactical card game, for search and reinforcement learning.

Every rule, observation and mask is computed by the gamehall program, which comes
with this package and runs as a child process. The manual is docs/python.md.
"""

import gymnasium

from gamehall.bots import run_bot
from gamehall.duel import pacman_env, tactics_env
from gamehall.games import Game, Tactics
from gamehall.pacman import PacMan
from gamehall.program import InputError, ProgramError

__all__ = [
    "Game",
    "InputError",
    "PacMan",
    "ProgramError",
    "Tactics",
    "pacman_env",
    "run_bot",
    "tactics_env",
]

for _name in ("PacMan", "Tactics"):
    gymnasium.register(
        f"gamehall/{_name}-v0",
        entry_point=f"gamehall.envs:{_name}Env",
        vector_entry_point=f"gamehall.vector:{_name}VectorEnv",
    )
