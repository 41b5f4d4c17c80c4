"""nginx on loopback, with the habits that it has by default: it buffers, limits and times out."""

import os
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from support.processes import free_port, wait_until
from support.server import ROOT

NGINX = ROOT / ".build/store-servers/bin/nginx"

CONFIGURATION = """
{user} daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off; {temporary_folders}
  client_max_body_size {max_body_bytes}; client_body_timeout {seconds}s; proxy_read_timeout {seconds}s;
  server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass http://127.0.0.1:{target_port}; }} }}
}}
"""


@contextmanager
def strict_gateway(target_port: int, max_body_bytes: int, patience_seconds: int) -> Iterator[int]:
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    configuration = CONFIGURATION.format(
        temporary_folders=" ".join(f"{kind}_temp_path {kind};" for kind in kinds),
        user="user root root;" if os.geteuid() == 0 else "",
        max_body_bytes=max_body_bytes,
        seconds=patience_seconds,
        port=port,
        target_port=target_port,
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(configuration)
        with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as nginx:
            try:
                wait_until(lambda: nginx.poll() is not None or _listens(port), "nginx listens or has exited")
                assert nginx.poll() is None
                yield port
            finally:
                nginx.terminate()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
