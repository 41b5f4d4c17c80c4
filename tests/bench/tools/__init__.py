"""The programs that are measured. To add a peer, write a Peer and list it here."""

from bench.tools.borg import Borg
from bench.tools.bupstash import Bupstash
from bench.tools.coffer import Coffer, CofferClient, FreshCoffer
from bench.tools.kopia import Kopia
from bench.tools.peer import Peer
from bench.tools.restic import Restic
from bench.tools.tool import Tool

PEERS: dict[str, type[Peer]] = {peer.program: peer for peer in (Bupstash, Kopia, Restic, Borg)}

__all__ = ["PEERS", "Coffer", "CofferClient", "FreshCoffer", "Kopia", "Peer", "Restic", "Tool"]
