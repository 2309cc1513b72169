"""How much odds may cost before the table has to wait.

Work is counted, never timed, so that the same question gets the same answer on every machine. Its unit is about a
microsecond where an empty Typer program takes 110 ms.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

from referee.chance.progress import Watcher, progress

EXACT_WORK = 900_000  # before exact odds give way to a simulation
LAST_STRETCH = 350_000  # more for exact odds that can tell that they will finish
USUAL_WORK = 500_000  # that a simulation aims for
LEAST_WORK = 300_000  # that a simulation gets
ALL_WORK = 1_400_000  # for the two together
USUAL_MEMORY, MOST_MEMORY = 130_000_000, 2_000_000_000  # bytes, by default and when exact odds are insisted on
REPORT_EVERY = 5_000


class TooLarge(Exception):
    """It would take too long, or too much memory."""


class Budget:
    """Counts work and memory, and meanwhile tells the watcher the share that is `done`."""

    def __init__(self, work: float, memory: float, report: Watcher) -> None:
        self.work, self.memory, self._report = work, memory, report
        self.spent = self.kept = self.done = self._next_report = 0.0

    @property
    def is_limited(self) -> bool:
        return self.work < inf

    def spend(self, work: float, kept: float = 0) -> None:
        """`kept` is the bytes that the work leaves in memory. Raises TooLarge if either doesn't fit."""
        if self.spent + work > self.work or self.kept + kept > self.memory:
            raise TooLarge
        self.spent += work
        self.kept += kept
        if self.spent >= self._next_report:
            self._next_report = self.spent + REPORT_EVERY
            self._report(min(self.done, 0.999))

    def expect(self, work: float, kept: float = 0) -> None:
        """Raises TooLarge now, if an estimate of what is to come doesn't fit."""
        if self.spent + work > self.work or self.kept + kept > self.memory:
            raise TooLarge


@contextmanager
def budgeted(work: float = inf, memory: float = MOST_MEMORY) -> Iterator[Budget]:
    with progress() as report:
        yield Budget(work, memory, report)
