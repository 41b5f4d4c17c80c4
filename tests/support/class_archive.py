"""Archives the classes that a server loads under the name given, and a client's too. That halves each later start."""

import sys
import tempfile
from pathlib import Path

from support.api import Api
from support.client import CLASS_ARCHIVE, Client
from support.server import ROOT, Server
from support.stores import minio
from support.trees import tar_of

if __name__ == "__main__":
    # Many tests use a bucket, and its library is the largest.
    with tempfile.TemporaryDirectory() as folder, minio() as buckets:
        server = Server(Path(folder), **buckets.fresh().settings())
        with server.short_lived(f"-XX:ArchiveClassesAtExit={sys.argv[1]}"):
            api = Api(server.url)
            api.put("jobs/files", {"retention": {"keepLast": 1}}).expect(201)
            api.with_scope("append").backup("files", tar_of({"file": b"content"}), unpack="true")
            api.restore("files", format="tar")
            api.run_task(type="verify")
            api.get("status")
            api.metric("coffer_uploads_total")
            recording = {"COFFER_JAVA_OPTS": f"-XX:TieredStopAtLevel=1 -XX:ArchiveClassesAtExit={CLASS_ARCHIVE}"}
            Client(server.url, Path(folder, "cache"), environment=recording).run("backup", "docs", ROOT / "docs")
            server.stop()
