"""What is left of a series once all but its newest snapshot is deleted, beside a fresh backup of that snapshot."""

from pathlib import Path

from bench.inputs import Inputs
from bench.race import lay_over, require_same
from bench.report import MB, progress, table
from bench.tools import Coffer


def measure(inputs: Inputs, work: Path) -> str:
    series = {"8 dumps": inputs.dumps(), "60 nights": inputs.long_series(), "The source trees": inputs.trees()}
    coffer, rows = Coffer(work / "coffer", [work]), []
    with coffer.running():
        for name, versions in series.items():
            with coffer.empty_repository():
                snapshots = [_back_up(coffer, version, work) for version in versions]
                coffer.drop(snapshots[:-1])
                left = sum(coffer.stored_sizes())
                _check_restore(coffer, snapshots[-1], versions[-1], work / name)
            with coffer.empty_repository():
                _back_up(coffer, versions[-1], work)
                fresh = sum(coffer.stored_sizes())
            rows.append([name, f"{left / MB:.1f}", f"{fresh / MB:.1f}", f"{left / fresh:.2f}"])
    return table(["Series", "Left, MB", "A fresh backup of it, MB", "Left / fresh"], rows)


def _back_up(coffer: Coffer, version: Path, work: Path) -> str:
    progress(f"backing up {version.name}")
    if version.is_dir():
        lay_over(version, work / "source")
        return coffer.back_up_folder(work / "source")
    with version.open("rb") as dump:
        return coffer.back_up_stream(dump)


def _check_restore(coffer: Coffer, snapshot: str, version: Path, restored: Path) -> None:
    if version.is_dir():
        coffer.restore_folder(snapshot, restored)
    else:
        with restored.open("wb") as target:
            coffer.restore_stream(snapshot, target)
    require_same(version, restored, coffer.name)
