"""Games that step together, in a process of their own. Environments are made of it."""

import contextlib
import json
import mmap
import os
import sys
import tempfile
import uuid
import weakref
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded

from gamehall.games import Array, Game, read_spaces
from gamehall.options import Options, Policy, choose_seed, seed_text, whole, words
from gamehall.past import Kept, Past, past_of
from gamehall.program import CLOSED, InputError, Program, ProgramError

# The program writes these at each step, and cannot work them out from a saved game.
_RESULTS = ("random_actions", "rewards", "terminated", "truncated", "illegal")
_ARRAYS = ("actions", "observations", "masks", *_RESULTS)


class Batch:
    """Its arrays have a row for each game, and lie in memory that the program shares.

    So a step sends only a short line each way, and overwrites the arrays.
    A copy, a pickle or a fork takes the games' inputs, and plays them in a new process.
    """

    program: Program
    actions: Array
    observations: Array
    masks: Array
    random_actions: Array
    rewards: Array
    terminated: Array
    truncated: Array
    illegal: Array

    def __init__(
        self, kind: type[Game], options: Options, size: int, max_steps: int = 0
    ) -> None:
        self._kind = kind
        self._size = size
        self._max_steps = max_steps
        self._opponent: Policy | None = None
        if callable(options.get("opponent")):
            options = dict(options)
            self._opponent = options.pop("opponent")
        self.seat: int = options.get("seat", 1)
        # This drew the seeds that the later ones follow from. It is None until a reset.
        self._generator: np.random.Generator | None = None
        # A batch that has no process yet has its runs and their results here.
        self._saved: tuple[list[str], dict[str, Array]] | None = None
        # By index, the "SEED COUNT" of the inputs that game() has had, and their past.
        self._pasts: dict[int, tuple[str, Past]] = {}
        program = Program()
        try:
            self._opening = kind._opening(program, options)
            self._start(program)
        except BaseException:
            program.close()
            raise

    def _start(self, program: Program) -> None:
        spaces = program.query(f"open 0 {self._opening[2]}\tspaces 0")
        self.observation_space, self.action_space = read_spaces(spaces)
        options = {"games": self._size, "maxSteps": self._max_steps}
        for name, array in _share(program, options).items():
            setattr(self, name, array)
        self.program = program
        _batches.add(self)

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        state["_pasts"] = {}  # pickle would recurse once for each input
        if "program" in state:
            for name in ("program", *_ARRAYS):
                del state[name]
            runs = range(self._size) if self._generator else ()
            saved_runs = [self.program.call(f"save-run 0 {i}") for i in runs]
            results = {name: getattr(self, name).copy() for name in _RESULTS}
            state["_saved"] = (saved_runs, results)
        return state

    def __getattr__(self, name: str) -> Any:
        """Start the process of a batch that was saved, when it is first needed."""
        if name not in ("program", *_ARRAYS):
            raise AttributeError(name)
        if self._saved is None:
            raise ProgramError(CLOSED)
        saved_runs, results = self._saved
        self._start(Program())
        for i, run in enumerate(saved_runs):
            self.program.call(f"load-run 0 {i} {run}")
        for result, values in results.items():
            getattr(self, result)[:] = values
        self._saved = None
        return getattr(self, name)

    def close(self) -> None:
        self._saved = None
        if "program" in vars(self):
            self.program.close()

    def reset(
        self, seeds: Mapping[int, int | None], generator: np.random.Generator
    ) -> None:
        """Begin again in the games with these indexes.

        One with no seed goes on from its last, unless the generator is a new one.
        """
        texts: dict[int, str | None] = {}
        for index, seed in seeds.items():
            self._pasts.pop(index, None)  # the new episode may have the same seed
            if seed is None and generator is not self._generator:
                seed = int(generator.integers(2**63))
            texts[index] = None if seed is None else seed_text(choose_seed(seed))
        if len(texts) == self._size:
            self.program.call(f"reset-batch 0 {json.dumps(list(texts.values()))}")
        else:
            self.program.call(f"reset-runs 0 {json.dumps(texts)}")
        self._generator = generator
        if self._opponent:
            self._answer(self._opponent)

    def step(self) -> None:
        if self._opponent is None:
            self.program.call("step-batch 0")
            return
        if self.program.query("waiting-runs 0"):
            # The learner never saw how that turn ends, so its action would be blind.
            raise ResetNeeded("the opponent's turn was cut short; call reset()")
        self.program.call("step-batch 0")
        self._answer(self._opponent)

    def _answer(self, opponent: Policy) -> None:
        """Have a function play the other seat, until the learner is on turn in all."""
        while waiting := self.program.query("waiting-runs 0"):
            for index in waiting:
                game = self.game(index)
                # It gets only what its seat knows, and the same guess at the rest
                # whenever this game comes again.
                game.redeal(seed=int(game.key(), 16))
                action = game._decide(opponent)
                try:
                    self.program.call(f"answer-run 0 {index} {words(action)}")
                except InputError as error:
                    raise InputError(f"the opponent's action {error}") from None

    def game(self, index: int) -> Game:
        index = whole("the index", index)
        known, past = self._pasts.get(index, ("", self._opening))
        kept = Kept(self.program, past)
        run = self.program.query(f"copy-run {kept.handle} {index} {known}")
        if not run["skipped"]:
            past = (self._opening, "start", run["seed"])
        past = past_of([("apply", action) for action in run["inputs"]], since=past)
        kept.past = past
        count = run["skipped"] + len(run["inputs"])
        self._pasts[index] = (f"{run['seed']} {count}", past)
        return object.__new__(self._kind)._become(past, int(run["seed"], 16), kept)

    def render(self, index: int, mode: str | None) -> Array | str | None:
        return None if mode is None else self.game(index)._render(mode, self.seat)


def _share(program: Program, options: Options) -> dict[str, Array]:
    def make_batch(memory_name: str) -> Any:
        argument = json.dumps(options | {"memory": memory_name})
        return program.query(f"make-batch 0 {argument}")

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


_batches: "weakref.WeakSet[Batch]" = weakref.WeakSet()
_states_for_fork: list[tuple[Batch, dict[str, Any]]] = []


def _save_for_fork() -> None:
    """Save every batch, as the parent goes on changing its process and memory."""
    for batch in list(_batches):
        with contextlib.suppress(ProgramError):  # it has been closed
            _states_for_fork.append((batch, batch.__getstate__()))


def _take_up_in_fork() -> None:
    for batch, state in _states_for_fork:
        batch.__dict__ = state
    _states_for_fork.clear()


if sys.platform != "win32":
    os.register_at_fork(
        before=_save_for_fork,
        after_in_parent=_states_for_fork.clear,
        after_in_child=_take_up_in_fork,
    )
