"""The ratios as an SVG bar chart. The scale is logarithmic, so that twice and half as fast look equally far."""

from collections.abc import Sequence
from html import escape
from math import log2
from statistics import median

from bench.results import Row

WIDTH, ROW, TOP, EVEN_X, DOUBLING = 900, 22, 64, 600, 80
TICKS = {0.25: "1/4", 0.5: "1/2", 1: "even", 2: "2x", 4: "4x", 8: "8x"}
INK, GRID, AHEAD, BEHIND = "#1f2937", "#d1d5db", "#2563eb", "#d97706"


def chart(rows: Sequence[Row]) -> str:
    raced = [row for row in rows if row.ratios()]
    bottom = TOP + ROW * len(raced)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 12}" font-family="sans-serif" '
        f'font-size="12" fill="{INK}"><rect width="100%" height="100%" fill="white"/>',
        _text(
            12, 22, "How many times as fast Coffer is as the fastest peer, or the one named. A black mark is a target."
        ),
    ]
    for ratio, label in TICKS.items():
        parts += [_line(_x(ratio), TOP - 6, bottom, GRID, 1), _text(_x(ratio), TOP - 12, label, "middle")]
    for number, row in enumerate(raced):
        parts += _bar(row, TOP + ROW * number)
    return "\n".join([*parts, "</svg>\n"])


def _bar(row: Row, y: int) -> list[str]:
    ratio = median(row.ratios())
    left, right = sorted((EVEN_X, _x(ratio)))
    rival = f", to {row.target.rival}" if row.target and row.target.rival else ""
    parts = [
        _text(12, y + 14, row.label + rival),
        _text(_x(0) - 12, y + 14, f"{ratio:.2f}", "end"),
        f'<rect x="{left}" y="{y + 3}" width="{right - left}" height="14" fill="{AHEAD if ratio >= 1 else BEHIND}"/>',
    ]
    return parts + ([_line(_x(row.target.factor), y, y + 20, INK, 2)] if row.target else [])


def _x(ratio: float) -> int:
    return round(EVEN_X + DOUBLING * log2(min(max(ratio, 0.2), 12)))


def _line(x: int, top: int, bottom: int, colour: str, width: int) -> str:
    return f'<line x1="{x}" x2="{x}" y1="{top}" y2="{bottom}" stroke="{colour}" stroke-width="{width}"/>'


def _text(x: int, y: int, text: str, anchor: str = "start") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'
