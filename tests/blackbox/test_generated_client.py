"""A Python client that openapi-python-client generates from the spec."""

import importlib
import io
import subprocess
import tarfile

from support.contract import SPEC_FILE
from support.processes import wait_until
from support.server import ADMIN_TOKEN


def test_it_makes_a_job_runs_it_and_downloads_the_result(new_server, tmp_path, monkeypatch):
    generate = ["openapi-python-client", "generate", "--meta=none", f"--path={SPEC_FILE}"]
    subprocess.run([*generate, f"--output-path={tmp_path}/coffer_api"], check=True)
    monkeypatch.syspath_prepend(tmp_path)
    models = importlib.import_module("coffer_api.models")
    source = tmp_path / "source"
    source.mkdir()
    (source / "report.txt").write_text("the only copy")
    (source / "other.txt").write_text("another file")
    server = new_server(COFFER_SOURCES_ALLOWED_PATHS=source).start()
    client = importlib.import_module("coffer_api").AuthenticatedClient(f"{server.url}/api/v1", token=ADMIN_TOKEN)

    def call(operation, *arguments, **options):
        module = importlib.import_module(f"coffer_api.api.{operation}")
        return module.sync_detailed(*arguments, client=client, **options)

    directory = models.DirectorySource(type_=models.DirectorySourceType.DIRECTORY, path=str(source))
    job = call("jobs.put_job", "reports", body=models.JobSettings(source=directory, schedule="0 2 29 2 *")).parsed
    task = call("tasks.start_task", body=models.NewTask(type_=models.TaskType.BACKUP, job=job.name)).parsed
    wait_until(lambda: call("tasks.get_task", task.id).parsed.finished_at, "the task has ended")
    snapshot = call("tasks.get_task", task.id).parsed.report.snapshot
    one_file = call("snapshots.download", job.name, snapshot.id, path=["report.txt"])
    both = call("snapshots.download", job.name, snapshot.id, format_=models.DownloadFormat.TAR)

    assert (job.source.path, len(job.next_runs)) == (str(source), 5)
    assert one_file.content == b"the only copy"
    with tarfile.open(fileobj=io.BytesIO(both.content)) as archive:
        assert {"other.txt", "report.txt"} <= set(archive.getnames())
