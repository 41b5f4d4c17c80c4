"""The benchmark still runs. Its figures are not judged here."""

import re

import pytest

from support.processes import output_of
from support.server import ROOT

pytestmark = pytest.mark.slow


def bench(*arguments):
    return output_of(ROOT / "tests" / "bench" / "run", *arguments).decode()


@pytest.mark.thorough
def test_dumps_are_made_and_measured(tmp_path, monkeypatch):
    monkeypatch.setenv("COFFER_JAVA_OPTS", "-XX:TieredStopAtLevel=1", prepend=" ")
    bench("make-dumps", tmp_path, "--nights=2", "--scale=0.005")
    report = bench("dumps", tmp_path, "--rounds=0", "--peers")
    assert re.search(r"^\| night-01 \| \d", report, re.MULTILINE)


def test_a_stream_longer_than_the_heap_goes_in_and_out():
    assert "came back with the same SHA-256" in bench("stream", "--gigabytes=0.3")
