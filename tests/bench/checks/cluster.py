"""What agreeing costs: small backups on a lone server and on three nodes, all on one MinIO of four."""

import http.client
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median

from bench.admin import Admin
from bench.inputs import Inputs
from bench.report import MB, progress, seconds_for, table
from support.cluster.nodes import three_nodes
from support.cluster.storage import minio_cluster
from support.server import ADMIN_TOKEN, Server

JOBS = 400
CLIENTS = 12
BACKUP_BYTES = 10_000


def measure(inputs: Inputs, work: Path) -> str:
    jobs = round(JOBS * inputs.scale)
    with minio_cluster(work / "minio") as (store, _):
        with Server(work / "a", prefix=(), **store.settings()) as server:
            alone = _figures([server], jobs)
        with three_nodes(work, False, **store.settings()) as cluster:
            before = cluster.etcd.revision()
            together = _figures(list(cluster.nodes.values()), jobs)
            writes = (cluster.etcd.revision() - before) / (2 * jobs)
    rows = [[name, f"{alone[name]:,.1f}", f"{together[name]:,.1f}"] for name in alone]
    return table(["", "A lone server", "Three nodes"], [*rows, ["Writes to etcd for a backup", "", f"{writes:.1f}"]])


def _figures(servers: Sequence[Server], jobs: int) -> dict[str, float]:
    def round_of_backups() -> None:
        with ThreadPoolExecutor(CLIENTS) as clients:
            list(clients.map(lambda job: _back_up(servers[job % len(servers)], job), range(jobs)))

    round_of_backups()
    cpu = sum(server.cpu_seconds() for server in servers)
    figures = {f"Backups of 10 KB a second, from {CLIENTS} clients": jobs / seconds_for(round_of_backups)}
    figures["The servers' CPU ms for each"] = 1000 * (sum(server.cpu_seconds() for server in servers) - cpu) / jobs
    admin = Admin(servers[0].port)
    figures["Reading a job, ms"] = 1000 * median(
        seconds_for(lambda: admin.call("GET", "jobs/job-0")) for _ in range(500)
    )
    figures["A server's peak resident MB"] = max(server.peak_resident_bytes() for server in servers) / MB
    progress(str(figures))
    return figures


def _back_up(server: Server, job: int) -> None:
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
        connection.request("POST", f"/api/v1/jobs/job-{job}/snapshots", os.urandom(BACKUP_BYTES), headers)
        reply = connection.getresponse()
        if reply.status != 201:
            raise RuntimeError(f"a backup gave {reply.status}: {reply.read().decode()}")
