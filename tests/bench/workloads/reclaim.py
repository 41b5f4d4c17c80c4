"""What is left of a series once all but its newest snapshot is deleted, beside a fresh backup of that snapshot."""

import filecmp
import time
from pathlib import Path

from bench.report import MB, comparison, progress
from bench.tools import Coffer
from bench.workloads import source_trees


def measure(folder: Path, work: Path) -> str:
    versions = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    figures: dict[str, float] = {}
    with Coffer.fresh(work) as coffer:
        snapshots = [_back_up(coffer, versions[0])]
        figures["The first, MB"] = coffer.stored_bytes() / MB
        snapshots += [_back_up(coffer, version) for version in versions[1:]]
        figures[f"All {len(versions)}, MB"] = coffer.stored_bytes() / MB
        start = time.perf_counter()
        coffer.delete_and_reclaim(snapshots[:-1])
        figures["Delete and reclaim, s"] = time.perf_counter() - start
        figures["The newest after that, MB"] = left = coffer.stored_bytes() / MB
        _check_restore(coffer, snapshots[-1], versions[-1])
    with Coffer.fresh(work) as coffer:
        _back_up(coffer, versions[-1])
        figures["A fresh backup of it, MB"] = fresh = coffer.stored_bytes() / MB
    figures["Left / fresh"] = left / fresh
    return comparison([Coffer.name], ((label, [figure]) for label, figure in figures.items()))


def _back_up(coffer: Coffer, version: Path) -> str:
    progress(f"backing up {version.name}")
    if version.is_dir():
        source_trees.lay_over(version, coffer.folder / "source")
        return coffer.backup_folder(coffer.folder / "source")
    with version.open("rb") as dump:
        return coffer.backup(dump)


def _check_restore(coffer: Coffer, snapshot: str, version: Path) -> None:
    restored = coffer.folder / "restored"
    if version.is_dir():
        coffer.restore_folder(snapshot, restored)
        source_trees.check_restore(coffer, coffer.folder / "source", restored)
        return
    with restored.open("wb") as target:
        coffer.restore(snapshot, target)
    if not filecmp.cmp(version, restored, shallow=False):
        raise SystemExit(f"{version.name} came back different")
