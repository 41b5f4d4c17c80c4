"""What the tools are given. Each input is made on first use, and kept for later runs."""

import shutil
from collections.abc import Callable
from pathlib import Path

from bench.inputs import files, linux, maria, shop
from bench.report import MB, progress


class Inputs:
    """`scale` shrinks all but the Linux sources, for a quick trial. Use a folder of its own for each scale."""

    def __init__(self, folder: Path, scale: float):
        self.folder = folder.resolve()
        self.scale = scale

    def dumps(self) -> list[Path]:
        return self._made("dumps", lambda folder: shop.write_dumps(folder, 8, self.scale))

    def long_series(self) -> list[Path]:
        return self._made("long", lambda folder: shop.write_dumps(folder, 60, self.scale / 10))

    def mariadb_dumps(self) -> list[Path]:
        return self._made("mariadb", lambda folder: maria.write_dumps(folder, self.dumps()[:3]))

    def trees(self) -> list[Path]:
        return self._made("trees", linux.write_trees)

    def image(self) -> Path:
        return self._made("image", lambda folder: files.write_image(folder, self.trees()[0], 2000 * MB))[0]

    def log(self) -> Path:
        return self._made("log", lambda folder: files.write_log(folder, round(1000 * MB * self.scale)))[0]

    def incompressible(self) -> Path:
        return self._made("random", lambda folder: files.write_random(folder, round(5000 * MB * self.scale)))[0].parent

    def small_files(self) -> Path:
        count = round(400_000 * self.scale)
        return self._made("small", lambda folder: files.write_small(folder, count, self.log()))[0].parent

    def _made(self, name: str, write: Callable[[Path], object]) -> list[Path]:
        folder, unfinished = self.folder / name, self.folder / f"{name}.unfinished"
        if not folder.exists():
            progress(f"making {folder}")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir(parents=True)
            write(unfinished)
            unfinished.rename(folder)
        return sorted(folder.iterdir())
