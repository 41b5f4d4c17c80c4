"""Writes the classes that a start loads to the archive named, which makes each later start about a quarter quicker."""

import sys
import tempfile
from pathlib import Path

from support.server import Server

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        options = f"-XX:TieredStopAtLevel=1 -XX:ArchiveClassesAtExit={sys.argv[1]}"
        Server(Path(folder), COFFER_JAVA_OPTS=options).start().stop()
