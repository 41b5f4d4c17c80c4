"""The results as Markdown."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from bench.primitives import Primitives
from bench.report import MB, table
from bench.results import PEER_NAMES, Row
from bench.samples import Sample, Work


def document(rows: Sequence[Row], versions: set[str], primitives: Primitives | None) -> str:
    storing = [row for row in rows if row.step.work != Work.RESTORE]
    sections = [
        "# Benchmark results",
        f"Written by `tests/bench/run race`. {_machine()}; {'; '.join(sorted(versions, key=str.lower))}. "
        "Each figure is the median of its rounds. An MB is a million bytes.",
        "## Seconds",
        "The ratio is the fastest peer's time over Coffer's, unless the target names a rival: above 1, Coffer wins.",
        table(
            ["", "Limit", "Coffer", *PEER_NAMES, "Ratio", "Its range", "Rounds", "Target"],
            (_speed(row, primitives) for row in rows),
        ),
        "## Seconds until all is on disk",
        _figures(rows, lambda sample: sample.seconds_to_sync),
        "## CPU seconds, client and server together",
        _figures(rows, lambda sample: sample.cpu_seconds),
        "## Peak resident MB, client and server together",
        _figures(rows, lambda sample: sample.peak_bytes / MB),
        "## MB added to the store",
        table(["", "Coffer", *PEER_NAMES, "Coffer / the smallest peer"], map(_size, storing)),
        "## Objects added to the store",
        _figures(storing, lambda sample: sample.added_objects),
    ]
    if primitives:
        sections += ["## Primitives on one core", primitives.table()]
    return "\n\n".join(sections) + "\n"


def _speed(row: Row, primitives: Primitives | None) -> list[str]:
    ratios = row.ratios()
    verdict = ""
    if row.target:
        verdict = f"{row.target.factor:.2g}" + (f" to {row.target.rival}" if row.target.rival else "")
        if ratios:
            verdict += ": met" if median(ratios) >= row.target.factor else ": **missed**"
    return [
        row.label,
        _number(primitives.limit_seconds(row.step) if primitives else None),
        *_cells(row, lambda sample: sample.seconds),
        f"{median(ratios):.2f}" if ratios else "",
        f"{min(ratios):.2f} to {max(ratios):.2f}" if len(ratios) > 1 else "",
        str(len(row.rounds)),
        verdict,
    ]


def _size(row: Row) -> list[str]:
    ours, *theirs = (row.figure(tool, lambda sample: sample.added_bytes) for tool in (row.contender, *PEER_NAMES))
    smallest = min((size for size in theirs if size is not None), default=0)
    ratio = f"{ours / smallest:.3f}" if ours is not None and smallest > 0 else ""
    return [row.label, *_cells(row, lambda sample: sample.added_bytes / MB), ratio]


def _figures(rows: Sequence[Row], of: Callable[[Sample], float]) -> str:
    return table(["", "Coffer", *PEER_NAMES], ([row.label, *_cells(row, of)] for row in rows))


def _cells(row: Row, of: Callable[[Sample], float]) -> list[str]:
    return [_number(row.figure(tool, of)) for tool in (row.contender, *PEER_NAMES)]


def _number(value: float | None) -> str:
    if value is None:
        return ""
    return (
        f"{value:,.0f}" if abs(value) >= 100 or value == round(value) else f"{value:.{1 if abs(value) >= 10 else 2}f}"
    )


def _machine() -> str:
    model = re.findall(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return f"{os.cpu_count()} cores ({model[0] if model else os.uname().machine}), {memory / 2**30:.0f} GiB"
