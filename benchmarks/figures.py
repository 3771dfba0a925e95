"""A figure, and the ways to take one."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str

    def __str__(self) -> str:
        return f"{self.value:,.0f} {self.unit}" if self.value >= 100 else f"{self.value:.3g} {self.unit}"


Figures = Iterator[Figure]


def seconds(work: Callable[[], object], runs: int = 1) -> float:
    """The median."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def quick(name: str, work: Callable[[], object], runs: int = 21) -> Figure:
    return Figure(name, 1000 * seconds(work, runs), "ms")


def slow(name: str, work: Callable[[], object], runs: int = 3) -> Figure:
    return Figure(name, seconds(work, runs), "s")


def disk(folder: Path) -> Figure:
    return Figure("size on disk", sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6, "MB")
