"""A game is its options and a list of changes. The program only keeps copies of it.

So a game can be made again in any process, by playing its past there.
"""

from typing import Any

from gamehall.program import Program, shared_program

# The past before the last change, and that change's verb and argument. Games that
# have a past in common share its tuples. The first has None, "open" and the options.
Past = tuple[Any, str, str]
Change = tuple[str, str]


def changes_of(past: Past | None, since: Past | None = None) -> list[Change]:
    """List a past's changes in order, from the start or after an earlier past."""
    changes = []
    while past is not None and past is not since:
        changes.append(past[1:])
        past = past[0]
    changes.reverse()
    return changes


def past_of(changes: list[Change], since: Past | None = None) -> Past:
    """Make the past of some changes, from the start or after an earlier past."""
    past: Any = since
    for verb, argument in changes:
        past = (past, verb, argument)
    whole: Past = past
    return whole


def opening_of(past: Past) -> Past:
    while past[0] is not None:
        past = past[0]
    return past


class Kept:
    """The game after some past, as a program keeps it until this object is dropped.

    It never changes, so any number of Python's games may share it.
    """

    __slots__ = ("handle", "past", "program")

    def __init__(self, program: Program, past: Past) -> None:
        self.program = program
        self.past = past
        self.handle = next(program.numbers)

    def __del__(self) -> None:
        self.program.dropped.append(self.handle)


def ask(past: Past, kept: Kept | None, verb: str, argument: object) -> tuple[str, Kept]:
    """Ask about the game after a past. Return the answer, and the game that was asked.

    That is made from one that is kept from earlier in this past, if there is one.
    """
    if kept is None or kept.program.trouble:
        made = Kept(shared_program(), past)
        requests = ""
        changes = changes_of(past)
    elif kept.past is past:
        return kept.program.call(f"{verb} {kept.handle} {argument}"), kept
    else:
        made = Kept(kept.program, past)
        requests = f"clone {kept.handle} {made.handle}\t"
        changes = changes_of(past, since=kept.past)
    handle = made.handle
    for change, details in changes:
        requests += f"{change} {handle} {details}\t"
    return made.program.call(f"{requests}{verb} {handle} {argument}"), made
