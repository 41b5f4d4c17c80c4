"""MinIO as four processes with a disk each, of which any one may go. Requests enter through all but the first."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from support.cluster.daemon import Daemon
from support.gateway import balancer
from support.processes import CURL, free_port, wait_until
from support.stores import Store
from support.stores.minio import REGION, SECRET, SETTINGS, SIGNED, USER


@contextmanager
def minio_cluster(folder: Path) -> Iterator[tuple[Store, list[Daemon]]]:
    ports = [free_port() for _ in range(4)]
    disks = [f"http://127.0.0.1:{port}{folder}/disk-{port}" for port in ports]
    with ExitStack() as stack:
        nodes = [stack.enter_context(_node(folder / str(port), f"127.0.0.1:{port}", disks)) for port in ports]
        for port in ports:
            _succeeds_soon(f"http://127.0.0.1:{port}/", "MinIO is ready")
        _succeeds_soon(f"http://127.0.0.1:{ports[0]}/coffer", "MinIO has made the bucket", "--request", "PUT")
        endpoint = f"http://127.0.0.1:{stack.enter_context(balancer(ports[1:]))}"
        yield Store("s3://coffer/repository", endpoint, REGION, USER, SECRET), nodes


def _node(folder: Path, address: str, disks: list[str]) -> Daemon:
    # In a container, MinIO does not look for its own disk on loopback unless it is told the address.
    return Daemon(folder, "minio", "server", f"--address={address}", *disks, _MINIO_SERVER_LOCAL=address, **SETTINGS)


def _succeeds_soon(url: str, what: str, *options: str) -> None:
    command = [*CURL, "--fail", *SIGNED, *options, url]
    wait_until(lambda: subprocess.run(command, capture_output=True).returncode == 0, what)
