"""A set of a maze's cells that is small enough for a search to keep a million of."""

import functools
from collections.abc import Iterable, Iterator, Set
from typing import Any

import numpy as np

Cell = tuple[int, int]
"""A row and a column of the screen, from 0 at the top left."""


class Cells(Set[Cell]):
    """It acts as a frozenset of the same cells does, but takes one bit for each."""

    __slots__ = ("_bits", "_columns", "_hashed")

    def __init__(self, bits: bytes, columns: int) -> None:
        self._bits = bits
        self._columns = columns
        self._hashed: int | None = None

    def __contains__(self, cell: object) -> bool:
        match cell:
            case tuple((int() | np.integer() as row, int() | np.integer() as column)):
                byte, bit = divmod(int(row) * self._columns + int(column), 8)
                inside = 0 <= column < self._columns and 0 <= byte < len(self._bits)
                return bool(inside and self._bits[byte] >> bit & 1)
            case _:
                return False

    def __iter__(self) -> Iterator[Cell]:
        return iter(_in_reading_order(self._bits, self._columns))

    def __len__(self) -> int:
        return int.from_bytes(self._bits, "little").bit_count()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Cells) and other._columns == self._columns:
            return self._bits.rstrip(b"\0") == other._bits.rstrip(b"\0")
        return super().__eq__(other)

    def __hash__(self) -> int:
        if self._hashed is None:
            self._hashed = hash(frozenset(self))
        return self._hashed

    def __repr__(self) -> str:
        return repr(frozenset(self))

    def __getattr__(self, name: str) -> Any:
        """Lend the named methods of a frozenset, such as union."""
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(frozenset(self), name)

    @classmethod
    def _from_iterable(cls, cells: Iterable[Any]) -> frozenset[Any]:
        """Make the result of an operator, such as & or -."""
        return frozenset(cells)


@functools.lru_cache(maxsize=256)
def _in_reading_order(bits: bytes, columns: int) -> tuple[Cell, ...]:
    """Many games of a search have the same food, so the latest answers are kept."""
    each = np.unpackbits(np.frombuffer(bits, np.uint8), bitorder="little")
    row, column = np.divmod(np.flatnonzero(each), columns)
    return tuple(zip(row.tolist(), column.tolist(), strict=True))
