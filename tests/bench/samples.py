"""What one step cost one tool, and the file in which a run's samples are kept."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from pathlib import Path


class Work(StrEnum):
    """What a step does to its input, which decides the primitives that it cannot do without."""

    NEW_STREAM = "new stream"
    CHANGED_STREAM = "changed stream"
    NEW_FILES = "new files"
    CHANGED_FILE = "changed file"
    KNOWN_FILES = "known files"
    RESTORE = "restore"
    MIXED = "mixed"


@dataclass(frozen=True)
class Step:
    """`content` names the kind of bytes, on which the codec's speed depends."""

    name: str
    work: Work
    content: str
    input_bytes: int
    input_files: int


@dataclass(frozen=True)
class Sample:
    step: Step
    tool: str
    round: int
    seconds: float
    seconds_to_sync: float
    cpu_seconds: float
    peak_bytes: int
    added_bytes: int
    added_objects: int


class SampleFile:
    """Each workload has one, so that any can be run again alone."""

    def __init__(self, path: Path):
        self._path = path

    def write(self, samples: list[Sample], versions: set[str]) -> None:
        self._path.write_text(json.dumps({"versions": sorted(versions), "samples": list(map(asdict, samples))}))

    def read(self) -> tuple[list[Sample], set[str]]:
        kept = json.loads(self._path.read_text())
        return [Sample(**one | {"step": Step(**one["step"])}) for one in kept["samples"]], set(kept["versions"])
