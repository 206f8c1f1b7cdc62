"""Games that step together, in a process of their own. Environments are made of it."""

import json
import mmap
import sys
import tempfile
import uuid
from collections.abc import Sequence
from typing import Any

import numpy as np

from gamehall.games import Array, Game, PacMan
from gamehall.options import Options, choose_seed, seed_text, whole
from gamehall.program import Program


class Batch:
    """Its arrays have a row for each game, and lie in memory that the program shares.

    So a step sends only a short line each way, and overwrites the arrays.
    """

    def __init__(
        self, kind: type[Game], options: Options, size: int, max_steps: int = 0
    ) -> None:
        self.program = Program()
        try:
            self._model = kind._open_in(self.program, options)
            self.observation_space, self.action_space = self._model._spaces()
            arrays = self._share({"games": size, "maxSteps": max_steps})
        except BaseException:
            self.program.close()
            raise
        self._seeded = False
        self.actions = arrays["actions"]
        self.random_actions = arrays["random_actions"]
        self.observations = arrays["observations"]
        self.masks = arrays["masks"]
        self.rewards = arrays["rewards"]
        self.terminated = arrays["terminated"]
        self.truncated = arrays["truncated"]
        self.illegal = arrays["illegal"]

    def _share(self, options: Options) -> dict[str, Array]:
        def make_batch(memory_name: str) -> Any:
            argument = json.dumps(options | {"memory": memory_name})
            return self._model._query("make-batch", argument)

        if sys.platform == "win32":
            name = f"gamehall-{uuid.uuid4()}"
            layout = make_batch(name)
            memory = mmap.mmap(-1, layout["size"], tagname=name)
        else:
            # The memory outlasts the file's name, so no file is left behind.
            with tempfile.NamedTemporaryFile(prefix="gamehall-") as file:
                layout = make_batch(file.name)
                memory = mmap.mmap(file.fileno(), layout["size"])
        return {
            array["name"]: np.ndarray(
                array["shape"], array["type"], memory, array["offset"]
            )
            for array in layout["arrays"]
        }

    def reset(
        self, seeds: Sequence[int | None], generator: np.random.Generator
    ) -> None:
        """A game with no seed goes on from its last, or first draws one at random."""
        chosen = [None if seed is None else choose_seed(seed) for seed in seeds]
        if not self._seeded:
            chosen = [
                int(generator.integers(2**63)) if seed is None else seed
                for seed in chosen
            ]
        texts = [None if seed is None else seed_text(seed) for seed in chosen]
        self.program.call(f"reset-batch 0 {json.dumps(texts)}")
        self._seeded = True

    def step(self) -> None:
        self.program.call("step-batch 0")

    def game(self, index: int) -> Game:
        game = self._model.clone()
        seed = game._query("copy-from-batch", whole("the index", index))
        game.seed = int(seed, 16)
        game._status = ""
        return game

    def render(self, index: int, mode: str | None, seat: int) -> Array | str | None:
        if mode is None:
            return None
        game = self.game(index)
        if mode == "rgb_array" and isinstance(game, PacMan):
            return game.picture()
        return game.text(seat)
