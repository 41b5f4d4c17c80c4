"""The directory source and restores to a folder, judged by GNU tar, getfattr and getfacl."""

import os
import socket
import stat
import subprocess
from contextlib import chdir

import pytest

from support.api import Api
from support.processes import output_of, wait_until
from support.samples import unique_word
from support.server import Server

pytestmark = pytest.mark.slow

IS_ROOT = os.geteuid() == 0
IN_THE_C_LOCALE = ["env", "LC_ALL=C"]
# Root with no capabilities is an owner like any other, and can still reach a checkout in root's home.
AS_ORDINARY_USER = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if IS_ROOT else []


@pytest.fixture(scope="module")
def allowed(tmp_path_factory):
    return tmp_path_factory.mktemp("allowed")


def serve(allowed, *prefix):
    """In a locale that has only ASCII, and with its home inside the allowed folder."""
    folder = allowed / unique_word()
    paths = {"COFFER_SOURCES_ALLOWED_PATHS": allowed, "COFFER_RESTORE_ALLOWED_PATHS": allowed}
    with Server(folder, prefix=[*IN_THE_C_LOCALE, *prefix], **paths).short_lived() as server:
        yield server
    assert server.stack_traces() == []


@pytest.fixture(scope="module")
def server(allowed):
    yield from serve(allowed)


@pytest.fixture(scope="module")
def ordinary_server(allowed):
    yield from serve(allowed, *AS_ORDINARY_USER)


@pytest.fixture
def source(allowed, job):
    (allowed / job / "source").mkdir(parents=True)
    return allowed / job / "source"


@pytest.fixture
def target(source):
    return source.parent / "target"


def run_task(api, **task):
    route = "tasks/" + api.post("tasks", task).expect(202).json["id"]
    wait_until(lambda: api.get(route)["state"] not in ("queued", "running"), "the task has ended")
    return api.get(route)


def back_up(api, job, source, **options):
    reply = api.put(f"jobs/{job}", {"source": {"type": "directory", "path": str(source), **options}})
    assert reply.status in (200, 201), reply.body
    return run_task(api, type="backup", job=job)


def restore(api, job, target, **options):
    return run_task(api, type="restore", job=job, target=str(target), **options)


def noted(task, sort):
    return [note["path"] for note in task["report"][sort]["first"]]


def make_everything(top):
    (top / "shared").mkdir()
    for name in (b"a\xe9", b"a\xe8", b"line\nfeed", "\u00e9".encode(), "e\u0301".encode(), b"n" * 255, b"shared/plain"):
        (top / os.fsdecode(name)).write_bytes(name)
    (top / "large").write_bytes(os.urandom(3 << 20))
    os.link(top / "large", top / "shared/linked")
    (top / "link").symlink_to(os.fsdecode(b"a\xe9"))
    (top / "dangling").symlink_to("/no/such/file")
    os.mkfifo(top / "fifo")
    with chdir(top), socket.socket(socket.AF_UNIX) as listener:
        listener.bind("socket")
    with (top / "sparse").open("wb") as sparse:
        sparse.seek(20 << 20)
        sparse.write(b"data")
        sparse.truncate(40 << 20)
    os.setxattr(top / "large", "user.binary", b"\x00\xff\n")
    output_of("setfacl", "-m", "u:12345:r", top / "large", top / "fifo")
    output_of("setfacl", "-d", "-m", "g:12345:rx", top / "shared")
    os.utime(top / "link", ns=(0, -1_500_000_000), follow_symlinks=False)
    if IS_ROOT:
        os.mknod(top / "device", stat.S_IFCHR | 0o640, os.makedev(300, 70_000))
        os.chown(top / "large", 3_000_000, 12345)
        os.setxattr(top / "large", "security.capability", bytes.fromhex("0100000200040000") + bytes(12))
    (top / "large").chmod(0o6755)


def described(top):
    """What tar does not compare: sockets, the times of folders and links, extended attributes and ACLs."""
    with chdir(top):
        names = sorted(output_of("find", ".", "-print0").split(b"\0")[:-1])
        return [
            subprocess.check_output([*command, *names]).splitlines()
            for command in (
                ("stat", "--format=%N %F %a %u:%g %h %t:%T %.9Y"),
                ("getfattr", "--no-dereference", "--dump", "--match=-", "--encoding=hex"),
                ("getfacl", "--physical", "--numeric"),
            )
        ]


def assert_same(source, target):
    archive = output_of("tar", "--create", "--format=pax", "--sparse", "--directory", source, ".")
    output_of("tar", "--compare", "--directory", target, stdin=archive)
    assert described(target) == described(source)


def test_a_restored_tree_equals_its_source(api, job, source, target):
    make_everything(source)
    assert not back_up(api, job, source)["report"]["snapshot"]["partial"]
    for overwrite in ("never", "always"):
        assert restore(api, job, target, overwrite=overwrite)["state"] == "succeeded"
        assert_same(source, target)
    assert (target / "sparse").stat().st_blocks < 1000


def test_an_unchanged_tree_is_not_read(api, job, source):
    (source / "file").write_text("same")
    assert back_up(api, job, source)["progress"]["filesRead"] == 1
    wait_until(lambda: not back_up(api, job, source)["progress"].get("filesRead"), "the file is old enough to trust")
    assert run_task(api, type="backup", job=job, readAll=True)["progress"]["filesRead"] == 1


def test_links_do_not_lead_out(api, job, source, target, tmp_path):
    (tmp_path / "file").write_text("outside")
    (source / "folder").mkdir()
    (source / "folder/file").write_text("inside")
    (source / "out").symlink_to(tmp_path)
    assert "COFFER_SOURCES_ALLOWED_PATHS" in back_up(api, job, source / "out")["error"]
    assert back_up(api, job, source)["progress"]["bytes"] == len("inside")

    assert "COFFER_RESTORE_ALLOWED_PATHS" in restore(api, job, source / "out/new")["error"]
    target.mkdir()
    (target / "folder").symlink_to(tmp_path)
    assert restore(api, job, target, overwrite="always")["state"] == "succeeded"
    assert_same(source, target)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("file", "outside")]


def test_the_servers_own_data_is_left_out(api, job, server):
    assert noted(back_up(api, job, server.folder), "notices")[0] == "coffer-data"
    assert "coffer-data" not in [entry["name"] for entry in api.get(f"jobs/{job}/snapshots/latest/entries")["items"]]


def test_an_ordinary_user_backs_up_what_is_readable_and_restores_it_twice(ordinary_server, job, source, target):
    api = Api(ordinary_server.url)
    (source / "locked").mkdir()
    (source / "locked/file").write_text("read-only")
    (source / "locked/file").chmod(0o400)
    (source / "locked").chmod(0o500)
    (source / "unreadable").touch(0)
    task = back_up(api, job, source)
    assert task["report"]["snapshot"]["partial"]
    assert noted(task, "problems") == ["unreadable"]
    snapshot = task["report"]["snapshot"]["id"]
    for _ in range(2):
        assert restore(api, job, target, snapshot=snapshot, overwrite="always")["state"] == "succeeded"
        assert_same(source / "locked", target / "locked")
