"""Nightly dumps cost little. The benchmark measures how little; this notices when deltas stop working."""

import pytest

from bench.inputs.shop import write_dumps


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    return [dump.read_bytes() for dump in write_dumps(tmp_path_factory.mktemp("shop"), nights=4, scale=0.02)]


def test_later_nights_add_little_and_every_night_restores(api, job, nights):
    first, *later = [api.backup(job, dump) for dump in nights]

    assert max(receipt["addedBytes"] for receipt in later) < first["addedBytes"] / 20
    assert [api.restore(job, receipt["id"]) for receipt in (first, *later)] == nights
    assert api.download(job, "--range", "1000000-1500000").expect(206).body == nights[-1][1_000_000:1_500_001]


def test_a_job_can_turn_deltas_off(api, job, nights):
    api.put(f"jobs/{job}", {"deltas": False}).expect(201)
    # In upper case, to share no chunk with the other test.
    first, second = [api.backup(job, dump.upper()) for dump in nights[:2]]
    assert second["addedBytes"] > first["addedBytes"] / 5
