"""Markdown for results, and progress for whoever waits."""

import sys
from collections.abc import Iterable, Sequence

MB = 1_000_000


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    alignment = ["---", *["---:"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, alignment, *rows))


def comparison(names: Sequence[str], rows: Iterable[tuple[str, Sequence[float]]]) -> str:
    """One column for each tool, then how many times the first tool's figure each of the others has."""
    header = ["", *names, *(f"{name} / {names[0]}" for name in names[1:])]
    return table(header, ([label, *(f"{value:.2f}" for value in values), *_ratios(values)] for label, values in rows))


def _ratios(values: Sequence[float]) -> list[str]:
    return [f"{value / values[0]:.2f}" for value in values[1:]]
