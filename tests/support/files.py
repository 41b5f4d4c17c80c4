"""Looking at folders and their contents."""

import hashlib
from pathlib import Path


def files_under(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def bytes_under(folder: Path) -> int:
    return sum(path.stat().st_size for path in files_under(folder))


def sizes_under(folder: Path) -> dict[str, int]:
    return {str(path.relative_to(folder)): path.stat().st_size for path in files_under(folder)}


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
