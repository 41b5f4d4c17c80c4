"""Every version of the Linux sources that the system's Debian offers, oldest first."""

import subprocess
import tempfile
from pathlib import Path

from bench.report import progress
from support.processes import output_of


def write_trees(folder: Path) -> None:
    packages = output_of("apt-cache", "pkgnames", "linux-source-").decode().split()
    offers = [line.split("|") for line in output_of("apt-cache", "madison", *packages).decode().splitlines()]
    package_of = {version.strip(): name.strip() for name, version, source in offers if source.endswith("Packages")}
    if len(package_of) < 2:
        raise SystemExit(
            f"apt offers too few Linux sources. Put some versions of any tree in {folder.with_suffix('')}."
        )
    versions = output_of("sort", "--version-sort", stdin="\n".join(package_of).encode()).decode().split()
    for number, version in enumerate(versions):
        _unpack(f"{package_of[version]}={version}", folder / f"tree-{number}")
        progress(f"tree-{number} is Linux {version}")


def _unpack(package: str, tree: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        download = Path(name)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=download, check=True)
        output_of("dpkg", "--extract", next(download.glob("*.deb")), download)
        tree.mkdir()
        output_of(
            "tar", "-xf", next(download.glob("usr/src/linux-source-*.tar.xz")), "--strip-components=1", "-C", tree
        )
