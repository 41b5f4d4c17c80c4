"""The programs that are measured. To add a peer, write a Tool and list it here."""

from bench.tools.coffer import Coffer
from bench.tools.restic import Restic
from bench.tools.tool import Tool

PEERS: dict[str, type[Tool]] = {"restic": Restic}

__all__ = ["PEERS", "Coffer", "Tool"]
