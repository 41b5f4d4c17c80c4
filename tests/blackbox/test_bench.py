"""The benchmark still runs. Its figures are not judged here."""

import re

import pytest

from support.processes import output_of
from support.server import ROOT

pytestmark = pytest.mark.slow


def bench(*arguments):
    return output_of(ROOT / "tests" / "bench" / "run", *arguments).decode()


@pytest.mark.thorough
def test_a_race_makes_its_inputs_and_writes_a_table_and_a_chart(tmp_path, monkeypatch):
    monkeypatch.setenv("COFFER_JAVA_OPTS", "-XX:TieredStopAtLevel=1", prepend=" ")
    report = bench("race", tmp_path, "--scale=0.002", "--rounds=1", "--only", "dumps", "small", "--peers")
    assert re.search(r"^\| Restore the 8th night \|  \| \d", report, re.MULTILINE)
    assert "First dump (Coffer, just started)" in (tmp_path / "results" / "results.svg").read_text()


def test_a_stream_longer_than_the_heap_goes_in_and_out(tmp_path):
    assert "came back with the same SHA-256" in bench("stream", tmp_path, "--scale=0.015")
