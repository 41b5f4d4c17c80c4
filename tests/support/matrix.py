"""Parameters of which the default run takes only some."""

import pytest


def thorough(*cases: object) -> list[object]:
    """Cases for `pytest.mark.parametrize` that only `tests/run thorough` runs. A tuple holds several arguments."""
    rows = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*row, marks=pytest.mark.thorough) for row in rows]
