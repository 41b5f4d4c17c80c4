"""Whether servers come from Testcontainers or from local programs. TEST_SERVERS=docker or =local chooses by hand."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from testcontainers.core.container import DockerContainer

DOCKER_SOCKET = Path("/var/run/docker.sock")


@cache
def in_docker() -> bool:
    """Only an engine on this Linux machine will do, since no other can share a folder with it."""
    if "TEST_SERVERS" in os.environ:
        return {"docker": True, "local": False}[os.environ["TEST_SERVERS"]]
    if sys.platform != "linux" or "DOCKER_HOST" in os.environ or not DOCKER_SOCKET.is_socket():
        return False
    if shutil.which("docker") is None or Path("/.dockerenv").exists():
        return False
    return subprocess.run(["docker", f"--host=unix://{DOCKER_SOCKET}", "info"], capture_output=True).returncode == 0


def has_ended(container: "DockerContainer") -> bool:
    running = container.get_wrapped_container()
    running.reload()
    return bool(running.status == "exited")
