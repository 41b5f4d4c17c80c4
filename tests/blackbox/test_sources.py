"""Pull sources, against the real programs. All share one server, since each needs the operator's settings."""

import io
import itertools
import os
import random
import signal
import socket
import sqlite3
import tarfile
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from support import databases, qemu
from support.processes import free_port, output_of, wait_until
from support.samples import LATE_WRITER, MB
from support.server import Server
from support.ssh import KEY_TYPES, make_key, ssh_host
from support.valve import Valve

pytestmark = pytest.mark.slow

PASSWORD = 'pä$$ "word" #1'
COMMAND_SECRET = "a secret of the operator"
MIB = 1 << 20

# The filler lies between the two halves of the sum, so a dump reads them at different times.
BANK = """
CREATE TABLE a_checking (balance integer); INSERT INTO a_checking VALUES (1000000);
CREATE TABLE m_filler (n integer, note text); INSERT INTO m_filler {filler};
CREATE TABLE z_savings (balance integer); INSERT INTO z_savings VALUES (0);
"""
TRANSFER = "BEGIN; UPDATE a_checking SET balance = balance - 1; UPDATE z_savings SET balance = balance + 1; COMMIT;"
BALANCES = "SELECT balance FROM a_checking UNION ALL SELECT balance FROM z_savings;"
ODD_NAMES = ["--help", "host=elsewhere dbname=x", "postgresql://127.0.0.1:1/x", "Größe 'a' \"b\" $(c)"]


@pytest.fixture(scope="module")
def allowed():
    """Short, as a socket's path must be."""
    with tempfile.TemporaryDirectory(prefix="coffer-") as folder:
        yield Path(folder)


@pytest.fixture
def folder(allowed):
    return Path(tempfile.mkdtemp(dir=allowed))


@pytest.fixture(scope="module")
def pg():
    with databases.postgres(tcp=True) as database:
        database.sql("postgres", f"CREATE DATABASE bank; CREATE USER keeper SUPERUSER PASSWORD '{PASSWORD}'")
        database.sql("bank", BANK.format(filler="SELECT n, md5(n::text) FROM generate_series(1, 60000) n"))
        yield database


@pytest.fixture(scope="module")
def maria():
    with databases.mariadb(tcp=True) as database:
        database.sql(
            f"SET NAMES utf8mb4; CREATE USER keeper IDENTIFIED BY '{PASSWORD}'; GRANT ALL ON *.* TO keeper;"
            "CREATE DATABASE bank; USE bank;" + BANK.format(filler="SELECT seq, md5(seq) FROM seq_1_to_60000")
        )
        yield database


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with ssh_host(tmp_path_factory.mktemp("sshd")) as host:
        yield host


@pytest.fixture(scope="module")
def server(allowed, pg, maria):
    """With no locale, as a service often has."""

    def sh(script):
        return ["sh", "-c", script, str(allowed)]

    secret = {"THE_TOKEN": COMMAND_SECRET}
    commands = {
        "greet": {"run": sh('echo "$COFFER_JOB/$THE_TOKEN/$LC_CTYPE/$COFFER_PASSPHRASE"'), "environment": secret},
        "complain": {"run": sh('echo half; echo "$THE_TOKEN was refused" >&2; exit 3'), "environment": secret},
        "cut-dump": {"run": sh(r"printf -- '--\n-- PostgreSQL database dump\n--\nCREATE'")},
        "late": {"run": sh(LATE_WRITER)},
        "nothing": {"run": ["true"]},
        "missing": {"run": ["no-such-program"]},
        "pack": {"run": sh('tar -cf - -C "$0/$COFFER_JOB" .')},
        "hang": {"run": sh('sleep 600 & echo $! > "$0/$COFFER_JOB.pid"; wait')},
        "stray": {"run": sh('(sleep 600 & echo $! > "$0/$COFFER_JOB.pid"); sleep 600')},
        "note": {"run": sh('echo "result=$COFFER_RESULT snapshot=$COFFER_SNAPSHOT of $COFFER_JOB"')},
        "far-greet": {"ssh": ["sh", "-c", 'echo "$THE_TOKEN/$0"', "it's $HOME"], "environment": secret},
        "far-complain": {"ssh": sh("echo half; echo the disk is on fire >&2; exit 1")},
        "far-hang": {"ssh": sh('sleep 600 & echo $! > "$0/far.pid"; wait')},
    }
    hosts = ["127.0.0.1", "localhost:1", "127.1.0.*", "db-*.invalid", str(pg.folder), f"{maria.folder}/*"]
    server = Server(
        allowed / "server",
        prefix=["env", "--unset=LANG", "--unset=LC_ALL", "--unset=LC_CTYPE"],
        COFFER_SOURCES_ALLOWED_PATHS=allowed,
        COFFER_SOURCES_ALLOWED_HOSTS=",".join(hosts),
    )
    with server.configured({"sources": {"commands": commands}}).short_lived():
        yield server
    assert server.stack_traces() == []
    assert PASSWORD not in server.output


def start(api, job, source, **settings):
    reply = api.put(f"jobs/{job}", {"source": source, **settings})
    assert reply.status in (200, 201), reply.json
    return api.post("tasks", {"type": "backup", "job": job}).expect(202).json["id"]


def succeeded(api, task):
    ended = api.await_task(task)
    assert ended["state"] == "succeeded", ended
    return ended


def pull(api, job, source, **settings):
    return succeeded(api, start(api, job, source, **settings))


def error_of(api, task):
    ended = api.await_task(task)
    assert ended["state"] == "failed", ended
    assert api.snapshot_ids(ended["job"]) == []
    return ended["error"]


def cancel(api, task):
    assert api.post(f"tasks/{task}/cancel").status < 300
    ended = api.await_task(task)
    assert ended["state"] == "cancelled", ended
    assert api.snapshot_ids(ended["job"]) == []


def try_out(api, source):
    return api.post("jobs/unsaved/source/test", source).expect(200).json


@contextmanager
def load(step):
    """Repeats a step meanwhile. Gives a function that waits for steps that begin after its call."""
    stop, steps = threading.Event(), []

    def repeat():
        while not stop.is_set():
            steps.append(step())

    def await_steps(count=1):
        goal = len(steps) + count + 1
        wait_until(lambda: len(steps) >= goal or running.done(), "the load has gone on")

    with ThreadPoolExecutor() as pool:
        running = pool.submit(repeat)
        try:
            await_steps()
            yield await_steps
        finally:
            stop.set()
        running.result()


def children(server):
    return [int(pid) for task in Path(f"/proc/{server.process.pid}/task").iterdir() for pid in words(task / "children")]


def words(path):
    with suppress(FileNotFoundError, ProcessLookupError):
        return path.read_text().split()
    return []


def await_pid(path):
    wait_until(lambda: words(path), "the command has started")
    return int(words(path)[0])


def await_end(pid):
    wait_until(lambda: words(Path(f"/proc/{pid}/stat"))[2:3] in ([], ["Z"]), "the process has ended")


def bank(kind, port, **fields):
    login = {"host": "127.0.0.1", "port": port, "user": "keeper", "password": PASSWORD}
    return {"type": kind, **login, "database": "bank"} | fields


def without(source, field):
    return {name: value for name, value in source.items() if name != field}


def assert_balanced(balances):
    checking, savings = map(int, balances)
    assert savings > 0
    assert checking + savings == 1000000


class TestDatabaseServers:
    @pytest.fixture(params=["postgres", "mysql"])
    def source(self, request, pg, maria):
        return bank(request.param, pg.port if request.param == "postgres" else maria.port)

    @staticmethod
    def pull_under_load(api, job, source, step):
        with Valve(source["port"], MIB) as valve, load(step) as await_steps:
            task = start(api, job, source | {"port": valve.port})
            valve.await_halfway()
            await_steps()
            valve.open()
            return succeeded(api, task)["report"]["snapshot"]

    @pytest.mark.parametrize("form", ["plain", "custom"])
    def test_postgres_is_consistent_under_load(self, api, job, pg, form):
        source = bank("postgres", pg.port, format=form)
        snapshot = self.pull_under_load(api, job, source, lambda: pg.sql("bank", TRANSFER * 20))
        assert snapshot["evidence"] == ["exit", "ending"]
        pg.sql("postgres", f"CREATE DATABASE {form}")
        if form == "plain":
            pg.sql(form, api.restore(job).decode())
        else:
            output_of(*pg.command("pg_restore", f"--dbname={form}"), stdin=api.restore(job))
        assert_balanced(pg.sql(form, BALANCES).split())

    def test_mariadb_is_consistent_under_load_and_complete(self, api, job, maria):
        maria.sql(
            "USE bank; CREATE TABLE pictures (data blob); INSERT INTO pictures VALUES (x'00ff0a275c');"
            "CREATE SEQUENCE s; CREATE TABLE tickets (n int DEFAULT nextval(s)); INSERT INTO tickets VALUES ();"
            "CREATE PROCEDURE p() SELECT 1; CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO SELECT 1;"
            "CREATE TRIGGER t BEFORE INSERT ON pictures FOR EACH ROW SET @seen = 1;"
        )
        self.pull_under_load(api, job, bank("mysql", maria.port), lambda: maria.sql("USE bank;" + TRANSFER * 20))
        maria.sql("CREATE DATABASE restored; USE restored;\n" + api.restore(job).decode())
        assert_balanced(maria.sql("USE restored;" + BALANCES).split())
        assert maria.sql("USE restored; CALL p(); SELECT hex(data) FROM pictures").split() == ["1", "00FF0A275C"]
        assert maria.sql("SELECT n FROM restored.tickets") == "1"
        assert maria.sql("USE restored; SHOW EVENTS").startswith("restored\te\t")
        assert maria.sql("USE restored; SHOW TRIGGERS").startswith("t\tINSERT")

    def test_a_dump_that_loses_its_server_shows_its_errors(self, api, job, source):
        with Valve(source["port"], MIB) as valve:
            task = start(api, job, source | {"port": valve.port})
            valve.await_halfway()
        error = error_of(api, task)
        assert "exited with" in error
        assert "m_filler" in error
        assert "m_filler" in api.task_log(task)

    def test_a_killed_dump_fails_and_had_no_secret_in_its_arguments(self, api, job, source, server):
        with Valve(source["port"], MIB) as valve:
            task = start(api, job, source | {"port": valve.port})
            valve.await_halfway()
            [dump] = [pid for pid in children(server) if words(Path(f"/proc/{pid}/comm")) != ["cat"]]
            assert PASSWORD not in Path(f"/proc/{dump}/cmdline").read_text()
            environment = Path(f"/proc/{dump}/environ").read_text()
            assert PASSWORD in environment
            assert "COFFER_" not in environment
            os.kill(dump, signal.SIGKILL)
            assert "exited with 137" in error_of(api, task)

    def test_all_databases_through_a_socket(self, api, job, pg, maria):
        source = {"type": "postgres", "host": str(pg.folder), "port": pg.port, "user": "postgres"}
        assert try_out(api, source)["ok"]
        assert pull(api, job, source)["report"]["snapshot"]["format"] == "postgres-cluster"
        assert b"CREATE ROLE keeper" in api.restore(job)
        pull(api, job, {"type": "mysql", "host": f"{maria.folder}/socket", "user": "root"})
        assert b"USE `bank`" in api.restore(job)

    def test_a_name_is_only_a_name(self, api, job, source, pg, maria):
        for number, name in enumerate(ODD_NAMES):
            if source["type"] == "postgres":
                quoted = name.replace('"', '""')
                pg.sql("postgres", f'CREATE DATABASE "{quoted}"')
                pg.sql(
                    "dbname='{}'".format(name.replace("'", r"\'")),
                    f"CREATE TABLE marker{number} (n integer)",
                )
            else:
                maria.sql(
                    f"SET NAMES utf8mb4; CREATE DATABASE `{name}`; CREATE TABLE `{name}`.marker{number} (n integer)"
                )
            pull(api, job, source | {"database": name})
            assert f"marker{number}".encode() in api.restore(job)

    def test_the_connection_test(self, api, job, source):
        api.put(f"jobs/{job}", {"source": source | {"password": f"\ufeff{PASSWORD}\r\n"}}).expect(201)
        route = f"jobs/{job}/source/test"
        assert "Its version is" in api.post(route).expect(200).json["detail"]
        assert api.post(route, without(source, "password")).json["ok"]
        for change, complaint in [
            ({"password": "not this"}, "keeper"),
            ({"database": "absent"}, "absent"),
            ({"tls": "require"}, "SSL"),
            ({"tls": "verify"}, "SSL"),
        ]:
            result = api.post(route, source | change).expect(200).json
            assert not result["ok"]
            assert complaint in result["detail"]
        own_admin = api.with_scope("admin", jobs=[job])
        assert own_admin.post(route).json["ok"]
        own_admin.post(route, source).expect(403)
        api.with_scope("read").post(route).expect(403)


class TestSqlite:
    @pytest.mark.parametrize("journal", ["wal", "delete"])
    def test_it_is_consistent_under_load(self, api, job, folder, journal):
        path = folder / "file:Größe 'a'?mode=rwc"
        rows = "WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT n + 1 FROM r LIMIT 50000) SELECT n, n FROM r"
        with closing(sqlite3.connect(path, timeout=120, check_same_thread=False)) as live:
            live.executescript(f"PRAGMA journal_mode={journal}; PRAGMA synchronous=off;" + BANK.format(filler=rows))
            live.executescript("PRAGMA user_version=7; PRAGMA application_id=-9; DELETE FROM m_filler WHERE n = 1")
            pause = threading.Event()
            with load(lambda: (live.executescript(TRANSFER), pause.wait(0.002))):
                pull(api, job, {"type": "sqlite", "path": str(path)})
        assert "Tables: 3" in api.post(f"jobs/{job}/source/test").json["detail"]
        with closing(sqlite3.connect(":memory:")) as restored:
            restored.executescript(api.restore(job).decode())
            assert_balanced(row[0] for row in restored.execute(BALANCES))
            facts = "SELECT *, (SELECT min(rowid) FROM m_filler) FROM pragma_user_version, pragma_application_id"
            assert restored.execute(facts).fetchall() == [(7, -9, 2)]

    def test_text_that_a_dump_would_cut_short_fails_the_backup(self, api, job, folder):
        tables = "CREATE VIRTUAL TABLE f USING fts5(a); CREATE TABLE blobs AS SELECT x'00' AS b;"
        output_of("sqlite3", folder / "db", tables + "CREATE TABLE [it's \"odd] AS SELECT 1, 'a' || char(0) || 'b'")
        assert "tables: it's \"odd." in error_of(api, start(api, job, {"type": "sqlite", "path": f"{folder}/db"}))

    def test_a_drill_loads_it(self, api, job, folder):
        output_of("sqlite3", folder / "db", "PRAGMA user_version=7; PRAGMA application_id=-9; CREATE TABLE t (n)")
        pull(api, job, {"type": "sqlite", "path": f"{folder}/db"})
        drill = api.run_task(type="drill", job=job)
        assert drill["report"]["snapshot"]["databaseLoaded"]["ok"], api.task_log(drill["id"])

    def test_what_is_no_database_fails(self, api, job, folder):
        (folder / "text").write_text("no database " * 100)
        assert "not a database" in error_of(api, start(api, job, {"type": "sqlite", "path": f"{folder}/text"}))
        assert "missing" in error_of(api, start(api, job, {"type": "sqlite", "path": f"{folder}/absent"}))
        assert not (folder / "absent").exists()

    def test_links_do_not_lead_out(self, api, folder, tmp_path, server):
        for number, (place, ok) in enumerate([(folder, True), (tmp_path, False), (server.home, False)]):
            output_of("sqlite3", place / "db", "CREATE TABLE t (n)")
            (folder / f"link{number}").symlink_to(place / "db")
            assert try_out(api, {"type": "sqlite", "path": f"{folder}/link{number}"})["ok"] == ok


class TestQemu:
    SIZE = 8 * MIB + 4096
    # Downward, against the direction of the copy, and off the clusters' edges. The first is in the short last cluster.
    PLACES = range(8 * MIB, 0, -MIB // 2 - 4096)

    @pytest.fixture
    def image(self, folder):
        with (folder / "disk.raw").open("wb") as disk:
            disk.write(random.Random(1).randbytes(5 * MIB))
            disk.seek(7 * MIB)
            disk.write(random.Random(2).randbytes(self.SIZE - 7 * MIB))
        return folder / "disk.raw"

    @staticmethod
    def source(guest, disk="dev0"):
        return {"type": "qemu", "socket": str(guest.socket), "disk": disk}

    def start_slowly(self, api, job, guest, disk="dev0"):
        guest.limit_reads(2 * MIB)
        task = start(api, job, self.source(guest, disk))
        wait_until(lambda: "Copying" in (log := api.task_log(task)) or "Failed" in log, "the copy has begun")
        return task

    def test_it_is_one_moment_under_load(self, api, job, folder, image):
        """The load writes a round's number to each place in turn. The copy must be the disk after one of its writes."""
        expected = bytearray(image.read_bytes())
        writes, done = ((place, 1 + n % 255) for n in itertools.count() for place in self.PLACES), []

        def step():
            place, value = next(writes)
            guest.write(place, 4096, value)
            done.append((place, value))
            threading.Event().wait(0.005)

        with qemu.guest(folder, image, "ide") as guest:
            before = guest.state()
            with load(step) as await_steps:
                task = self.start_slowly(api, job, guest, "top")
                latest = len(done) + 1
                await_steps(len(self.PLACES))
            guest.limit_reads(0)
            succeeded(api, task)
            assert guest.state() == before
        copy, moments = api.restore(job), []
        for place, value in done:
            expected[place : place + 4096] = bytes([value]) * 4096
            moments.append(expected == copy)
        assert any(moments[:latest])
        assert image.read_bytes() == expected

    def test_what_the_guest_overwrites_ahead_of_the_copy_is_kept(self, api, job, folder, image):
        original = image.read_bytes()
        with qemu.guest(folder, image) as guest:
            task = self.start_slowly(api, job, guest)
            for place in self.PLACES:
                guest.write(place, 4096, 1)
            guest.limit_reads(0)
            succeeded(api, task)
        assert api.restore(job) == original

    def test_a_write_that_times_out_during_the_last_read_does_not_enter_the_copy(self, api, job, folder, image):
        """The second and last megabyte takes longer than a write may wait. After that, nothing holds writes back."""
        os.truncate(image, 2 * MIB)
        original = image.read_bytes()
        with qemu.guest(folder, image) as guest:
            before = guest.state()
            guest.limit_reads(MIB // 12)
            task = start(api, job, self.source(guest))
            wait_until(lambda: api.get(f"tasks/{task}").get("progress", {}).get("bytes"), "the first half has come")
            guest.write(0, 4096, 1)
            guest.limit_reads(0)
            guest.write(MIB, 4096, 1)
            # On a slow machine the read may end before the first write times out.
            if api.await_task(task)["state"] == "succeeded":
                assert api.restore(job) == original
            else:
                assert "too slow for the guest's writes" in error_of(api, task)
            assert guest.state() == before

    def test_a_guest_with_an_iothread_survives(self, api, job, folder, image):
        with qemu.guest(folder, image, "iothread") as guest:
            before = guest.state()
            wait_until(lambda: guest.call("query-blockstats")[0]["stats"]["rd_bytes"], "the BIOS has started the disk")
            task = api.await_task(start(api, job, self.source(guest)))
            if guest.call("query-version")["qemu"]["major"] < 9:
                assert "iothread" in task["error"]
            else:
                assert api.restore(job) == image.read_bytes()
            assert guest.state() == before

    def test_holes_cost_nothing(self, api, job, folder):
        image, size = folder / "disk.qcow2", 20 << 30
        output_of("qemu-img", "create", "-f", "qcow2", image, str(size))
        with qemu.guest(folder, image) as guest:
            guest.write(size - 512, 512, 7)
            assert str(size) in try_out(api, self.source(guest))["detail"]
            assert "disk0" in try_out(api, self.source(guest, "other"))["detail"]
            snapshot = pull(api, job, self.source(guest, "disk0"))["report"]["snapshot"]
        assert snapshot["size"] == size
        assert snapshot["addedBytes"] < MIB
        assert api.download(job, "--range", "-513").expect(206).body == b"\0" + b"\7" * 512
        assert not try_out(api, self.source(guest))["ok"]

    def test_cancelling_leaves_nothing_behind(self, api, job, folder, image):
        with qemu.guest(folder, image) as guest:
            before = guest.state()
            cancel(api, self.start_slowly(api, job, guest))
            assert guest.state() == before

    def test_a_guest_that_ends_fails_the_task(self, api, job, folder, image):
        with qemu.guest(folder, image) as guest:
            task = self.start_slowly(api, job, guest)
        assert "QEMU" in error_of(api, task)

    def test_a_crash_does_not_harm_the_guest_and_the_next_backup_tidies_up(self, api, job, folder, image, server):
        with qemu.guest(folder, image) as guest:
            before = guest.state()
            self.start_slowly(api, job, guest)
            assert server.stack_traces() == []
            server.kill()
            guest.write(7 * MIB, 4096, 9)
            server.start()
            guest.limit_reads(0)
            assert guest.state() != before
            pull(api, job, self.source(guest))
            assert guest.state() == before
        assert api.restore(job) == image.read_bytes()
        assert image.read_bytes()[7 * MIB : 7 * MIB + 4096] == b"\x09" * 4096


def files_in(api, job):
    with tarfile.open(fileobj=io.BytesIO(api.restore(job, format="tar"))) as tar:
        return {member.name: tar.extractfile(member).read() for member in tar if member.isfile()}


class TestSsh:
    def test_a_folder_whose_names_look_like_shell(self, api, job, host, folder):
        far = folder / "Größe 'a' \"b\" $(touch x); `c` \\"
        far.mkdir()
        kept = {"große": random.Random(2).randbytes(5 * MIB), "--help": b"kept"}
        for name, content in (kept | {"a.log": b"", "$(b) c": b""}).items():
            (far / name).write_bytes(content)
        source = host.source(path=str(far), excludes=["*.log", "$(b) c", "--version"])
        assert try_out(api, source)["ok"]
        assert pull(api, job, source)["report"]["snapshot"]["evidence"] == ["exit", "ending"]
        assert files_in(api, job) == kept

    def test_a_file_that_changes_is_a_notice(self, api, job, host, folder):
        (folder / "busy").write_bytes(bytes(range(256)) * (MIB // 32))
        with Valve(host.port, MIB // 2) as valve:
            task = start(api, job, host.source(path=str(folder), port=valve.port))
            valve.await_halfway()
            with (folder / "busy").open("ab") as busy:
                busy.write(b"more")
            valve.open()
            snapshot = succeeded(api, task)["report"]["snapshot"]
        assert snapshot["notices"]["count"] == 1
        assert "busy: file changed" in api.task_log(task)

    def test_a_broken_connection_fails(self, api, job, host, folder):
        (folder / "large").write_bytes(bytes(range(256)) * (MIB // 128))
        with Valve(host.port, MIB // 2) as valve:
            task = start(api, job, host.source(path=str(folder), port=valve.port))
            valve.await_halfway()
        assert "connection broke" in error_of(api, task)

    def test_a_missing_or_empty_folder_fails(self, api, job, host, folder):
        assert not try_out(api, host.source(path=f"{folder}/absent"))["ok"]
        assert f"{folder}/absent" in error_of(api, start(api, job, host.source(path=f"{folder}/absent")))
        assert "allowEmpty" in error_of(api, start(api, job, host.source(path=str(folder))))
        pull(api, job, host.source(path=str(folder), allowEmpty=True))

    def test_a_command(self, api, job, host):
        error = error_of(api, start(api, job, host.source(command="far-complain")))
        assert "exited with 1. the disk is on fire" in error
        assert pull(api, job, host.source(command="far-greet", name="a.txt"))["report"]["snapshot"]["name"] == "a.txt"
        assert api.restore(job) == f"{COMMAND_SECRET}/it's $HOME\n".encode()

    def test_cancelling_ends_a_silent_command_on_the_host(self, api, job, host, allowed):
        task = start(api, job, host.source(command="far-hang"))
        pid = await_pid(allowed / "far.pid")
        cancel(api, task)
        await_end(pid)

    @pytest.mark.parametrize("key_type", KEY_TYPES)
    def test_each_type_of_key(self, api, host, tmp_path, key_type):
        key = host.authorise(make_key(tmp_path / "key", key_type, PASSWORD)).replace("\n", "\r\n")
        scanned = f"# a comment\r\n[127.0.0.1]:{host.port} {host.host_key(key_type)}"
        for pinned in scanned, host.fingerprint(key_type):
            result = try_out(api, host.source(command="far-greet", hostKey=pinned, privateKey=key, password=PASSWORD))
            assert result["ok"], result
        locked = api.post("jobs/unsaved/source/test", host.source(command="far-greet", privateKey=key)).expect(400)
        assert "passphrase" in locked.json["detail"]

    def test_strange_keys_are_refused(self, api, host, tmp_path):
        other = make_key(tmp_path / "other", "ed25519")
        source = host.source(command="far-greet")
        result = try_out(api, source | {"hostKey": other.with_suffix(".pub").read_text()})
        assert not result["ok"]
        assert host.fingerprint("ed25519") in result["detail"]
        assert "Could not sign in" in try_out(api, source | {"privateKey": other.read_text()})["detail"]
        assert "Could not sign in" in try_out(api, source | {"port": free_port()})["detail"]


def command(name, /, **fields):
    return {"type": "command", "command": name, **fields}


class TestCommands:
    def test_what_its_children_write_after_its_exit_is_kept(self, api, job):
        pull(api, job, command("late"))
        assert api.restore(job) == b"early\n" + bytes(MB)

    def test_it_gets_its_own_environment_and_not_the_servers(self, api, job):
        assert pull(api, job, command("greet"))["report"]["snapshot"]["name"] == job
        assert api.restore(job) == f"{job}/{COMMAND_SECRET}/C.UTF-8/\n".encode()

    def test_a_tar_is_unpacked(self, api, job, allowed):
        (allowed / job).mkdir()
        (allowed / job / "a").write_bytes(b"content")
        pull(api, job, command("pack", unpack=True))
        assert files_in(api, job) == {"a": b"content"}

    @pytest.mark.parametrize(
        ("name", "complaint"),
        [
            ("complain", "exited with 3. *** was refused"),
            ("cut-dump", "incomplete"),
            ("nothing", "empty"),
            ("missing", "could not be started"),
        ],
    )
    def test_failures(self, api, job, name, complaint):
        task = start(api, job, command(name))
        assert complaint in error_of(api, task)
        assert COMMAND_SECRET not in api.task_log(task)
        assert api.post(f"jobs/{job}/source/test").json["ok"] == (name != "missing")

    def test_cancelling_ends_all_of_it_and_runs_the_hook(self, api, job, allowed):
        task = start(api, job, command("hang"), hooks={"after": "note"})
        pid = await_pid(allowed / f"{job}.pid")
        cancel(api, task)
        await_end(pid)
        assert f"result=failed snapshot= of {job}" in api.task_log(task)

    def test_a_stray_process_that_holds_the_pipe_does_not_hold_the_task(self, api, job, allowed):
        task = start(api, job, command("stray"))
        pid = await_pid(allowed / f"{job}.pid")
        try:
            cancel(api, task)
        finally:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    def test_hooks_run_around_it(self, api, job):
        task = pull(api, job, command("greet"), hooks={"before": "note", "after": "note"})
        log = api.task_log(task["id"])
        snapshot = task["report"]["snapshot"]["id"]
        assert log.index("result= ") < log.index("Running sh") < log.index(f"result=succeeded snapshot={snapshot}")

    def test_a_failed_before_stops_the_backup(self, api, job):
        task = start(api, job, command("greet"), hooks={"before": "complain", "after": "missing"})
        error = error_of(api, task)
        assert "The hook before failed. sh exited with 3" in error
        assert "The hook after failed" in error

    def test_a_failed_after_fails_the_task_and_keeps_the_snapshot(self, api, job):
        task = api.await_task(start(api, job, command("greet"), hooks={"after": "complain"}))
        assert task["state"] == "failed"
        assert "was kept. The hook after failed" in task["error"]
        assert api.snapshot_ids(job) == [task["report"]["snapshot"]["id"]]


@pytest.mark.parametrize("kind", ["postgres", "ssh", "qemu"])
def test_a_timeout_ends_a_silent_connection(api, job, host, folder, kind):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.create_server(f"{folder}/s", family=socket.AF_UNIX):
        port = tcp.getsockname()[1]
        source = {
            "ssh": host.source(command="far-greet", port=port),
            "qemu": {"type": "qemu", "socket": f"{folder}/s", "disk": "d"},
        }.get(kind, bank(kind, port))
        task = start(api, job, source, timeout="PT1S", hooks={"after": "note"})
        assert "timeout" in error_of(api, task)
        assert "result=failed" in api.task_log(task)


def test_what_is_not_allowed_is_not_saved(api, job, host, pg, allowed, server):
    """Saving connects to nothing."""
    database = bank("postgres", 1)
    hosts = ["127.0.0.2", "127.1.0.1.invalid", "db-1.other.invalid", "127.0.0.1,127.0.0.2", "-h", "@abstract"]
    hosts += [str(allowed), f"{pg.folder}/..", f"{pg.folder},127.0.0.2"]
    refused = [("source.host", database | {"host": name}) for name in hosts] + [
        ("source.host", database | {"host": "localhost", "port": 2}),
        ("source.port", database | {"port": 0}),
        ("source.user", without(database, "user")),
        ("source.database", database | {"database": ""}),
        ("source.password", database | {"password": "a\0b"}),
        ("source.format", without(database, "database") | {"format": "custom"}),
        ("source.path", {"type": "sqlite", "path": f"file:{allowed}/db"}),
        ("source.path", {"type": "sqlite", "path": f"{server.home}/db"}),
        ("source.socket", {"type": "qemu", "socket": f"{allowed}-not/qmp", "disk": "d"}),
        ("source.command", command("true")),
        ("source.command", command("far-greet")),
        ("source.name", command("greet", name="a/b")),
        ("source.command", host.source(command="greet")),
        ("source.command", host.source()),
        ("source.path", host.source(path="relative")),
        ("source.excludes", host.source(path=str(allowed), excludes=["a\nb"])),
        ("source.hostKey", host.source(path=str(allowed), hostKey="any")),
        ("source.privateKey", host.source(path=str(allowed), privateKey=host.host_key("rsa"))),
    ]
    for field, source in refused:
        assert field in api.put(f"jobs/{job}", {"source": source}).expect(400).json["detail"], source
    assert "hooks.after" in api.put(f"jobs/{job}", {"hooks": {"after": "far-greet"}}).expect(400).json["detail"]
    for number, name in enumerate(["localhost", "127.1.0.23", "DB-1.invalid"]):
        api.put(f"jobs/{job}-{number}", {"source": database | {"host": name}}).expect(201)
