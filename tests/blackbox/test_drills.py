"""Restore drills, with dumps of real servers. A hostile dump aims only at files and databases of the test."""

import gzip
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from support import databases
from support.api import Api
from support.files import files_under
from support.processes import free_port, output_of, program, wait_until
from support.samples import MB, noise, with_bit_flipped
from support.server import Server

pytestmark = pytest.mark.slow

PASSWORD = "pass word$with'marks"
ODD_NAME = "odd\"`'; DROP--é\\"

POSTGRES_SQL = r"""
CREATE EXTENSION citext;
CREATE EXTENSION pg_stat_statements;
CREATE TABLE notes (id serial PRIMARY KEY, body citext, CHECK (id <> 1 OR body = E'\\! é;\r\n\\.\nGRANT '';'));
INSERT INTO notes (body) VALUES (E'\\! é;\r\n\\.\nGRANT '';'), ('\.'), ('\connect prod');
INSERT INTO notes (body) SELECT md5(n::text) FROM generate_series(1, 97) n;
CREATE TABLE "odd""`'; DROP--é\" (n int);
CREATE TABLE parted (n int) PARTITION BY RANGE (n);
CREATE TABLE part PARTITION OF parted DEFAULT;
INSERT INTO parted VALUES (1), (2);
CREATE MATERIALIZED VIEW total AS SELECT count(*) FROM notes;
CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS $f$ BEGIN PERFORM $$
\! not a command; $$; RETURN NEW; END $f$;
CREATE TRIGGER keep BEFORE INSERT ON notes FOR EACH ROW EXECUTE FUNCTION keep();
CREATE FUNCTION one() RETURNS int LANGUAGE sql BEGIN ATOMIC SELECT 2; SELECT CASE WHEN true THEN 1 END; END;
CREATE RULE twice AS ON DELETE TO notes DO ALSO (SELECT 1; NOTIFY gone);
ALTER TABLE notes OWNER TO clerk, ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
CREATE POLICY mine ON notes TO clerk USING (true);
GRANT SELECT ON total TO clerk;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO clerk;
CREATE PUBLICATION everything FOR ALL TABLES;
ALTER DATABASE shop SET work_mem = '8MB';
SELECT lo_from_bytea(0, 'large');
"""
POSTGRES_ROWS = {"public.notes": 100, 'public."odd""`\'; DROP--é\\"': 0, "public.part": 2}

MARIADB_SQL = r"""
SET NAMES utf8mb4;
CREATE DATABASE prod; CREATE TABLE prod.kept (n int); INSERT INTO prod.kept VALUES (1);
CREATE DATABASE shop; USE shop;
CREATE SEQUENCE numbers;
CREATE TABLE notes (id serial, body longblob, CHECK (LENGTH(body) > 9 OR HEX(body) = 'FF000D0A5C21E9'));
INSERT INTO notes (body) VALUES (x'FF000D0A5C21E9'), ('\nUSE `prod`;\nsystem id\n'), (REPEAT('long', 600000));
CREATE TABLE `odd"``'; DROP--é\` (n int DEFAULT nextval(numbers));
CREATE VIEW total AS SELECT COUNT(*) AS n FROM notes;
CREATE TRIGGER keep BEFORE INSERT ON notes FOR EACH ROW SET NEW.id = NEW.id;
CREATE EVENT nightly ON SCHEDULE EVERY 1 DAY DO SELECT 1;
CREATE VIEW prod.across AS SELECT id FROM shop.notes;
DELIMITER //
CREATE PROCEDURE two() BEGIN SELECT 1; SELECT 2; END//
"""

SQLITE_SQL = """
CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, body, CHECK (id > 1 OR body = ';' || char(10) || '.shell é'));
INSERT INTO notes (body) VALUES (';' || char(10) || '.shell é'), (x'00ff'), ('ATTACH; writefile()');
CREATE TABLE [odd"`'; DROP--é\\] (n);
CREATE VIRTUAL TABLE words USING fts5(body);
CREATE VIEW total AS SELECT count(*) FROM notes;
CREATE TRIGGER keep AFTER INSERT ON notes BEGIN SELECT CASE WHEN 1 THEN 2 END; SELECT 3; END;
ANALYZE;
PRAGMA journal_mode = WAL;
"""

FRAMES = {
    "postgres": "--\n-- PostgreSQL database dump\n--\n{}\n--\n-- PostgreSQL database dump complete\n--\n",
    "mariadb": "-- MariaDB dump 10.19\n{}\n-- Dump completed\n",
    "sqlite": "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;\n{}\nCOMMIT;\n",
}


@pytest.fixture(scope="module")
def postgres():
    with databases.postgres() as database:
        database.sql("postgres", "CREATE ROLE coffer_drill LOGIN CREATEDB; CREATE ROLE clerk; CREATE DATABASE shop;")
        database.sql("shop", "SET client_encoding = 'UTF8';" + POSTGRES_SQL)
        yield database


@pytest.fixture(scope="module")
def mariadb():
    with databases.mariadb() as database:
        database.sql(MARIADB_SQL)
        database.sql(
            f'CREATE USER coffer_drill@localhost IDENTIFIED BY "{PASSWORD}";'
            r"GRANT ALL ON `coffer\_drill\_%`.* TO coffer_drill@localhost"
        )
        yield database


@pytest.fixture(scope="module")
def sqlite_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("sqlite") / "shop.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(SQLITE_SQL)
    return file


@pytest.fixture(scope="module")
def server(tmp_path_factory, postgres, mariadb):
    folder = tmp_path_factory.mktemp("drills")
    (folder / "password").write_text(f"\ufeff{PASSWORD}\r\n")
    with Server(
        folder,
        COFFER_DRILLS_POSTGRES_SOCKET=postgres.folder,
        COFFER_DRILLS_MARIADB_SOCKET=mariadb.folder / "socket",
        COFFER_DRILLS_MARIADB_PASSWORD_FILE=folder / "password",
        COFFER_DRILLS_SQLITE_MAX_MEMORY="16MiB",
    ).short_lived() as server:
        yield server
    assert server.stack_traces() == []
    assert PASSWORD not in server.output


@pytest.fixture(scope="module")
def other_server(tmp_path_factory):
    """Its PostgreSQL is down, it has no MariaDB, and SQLite loads in a folder."""
    folder = tmp_path_factory.mktemp("other-drills")
    (folder / "scratch").mkdir()
    with Server(
        folder,
        COFFER_DRILLS_POSTGRES_HOST="127.0.0.1",
        COFFER_DRILLS_POSTGRES_PORT=str(free_port()),
        COFFER_DRILLS_SQLITE_FOLDER=folder / "scratch",
        COFFER_STORE_PARITY="false",
        COFFER_DRILLS_SQLITE_MAX_MEMORY="16MiB",
    ).short_lived() as server:
        yield server
    assert server.stack_traces() == []


@pytest.fixture
def open_folder():
    """The database servers' users could write here too."""
    folder = Path(tempfile.mkdtemp(prefix="coffer-drill-test-"))
    folder.chmod(0o777)
    yield folder
    shutil.rmtree(folder)


def framed(kind, statements):
    return FRAMES[kind].format(statements).encode()


def as_on_windows(dump):
    return b"\xef\xbb\xbf" + dump.replace(b"\n", b"\r\n")


def drill(api, job, data, **request):
    """The ended task, and the snapshot as it is afterwards."""
    api.backup(job, data)
    task = api.run_task(type="drill", job=job, **request)
    return task, api.get(f"jobs/{job}/snapshots/latest")


def tables_after_drill(api, job, dump):
    task, snapshot = drill(api, job, dump)
    assert task["state"] == "succeeded", api.task_log(task["id"])
    loaded = snapshot["databaseLoaded"]
    assert (snapshot["bytesVerified"]["ok"], loaded["ok"], loaded["reported"]) == (True, True, False)
    assert loaded["rows"] == sum(loaded["tables"].values())
    assert loaded["durationSeconds"] > 0
    return loaded["tables"]


def assert_fails_without_blame(api, job, dump, error):
    task, snapshot = drill(api, job, dump)
    assert task["state"] == "failed"
    assert error in task["error"], api.task_log(task["id"])
    assert snapshot["bytesVerified"]["ok"]
    assert "databaseLoaded" not in snapshot


def scratch_databases(postgres, mariadb):
    names = postgres.sql("postgres", "SELECT datname FROM pg_database") + "\n" + mariadb.sql("SHOW DATABASES")
    return [name for name in names.splitlines() if name.startswith("coffer_drill")]


@pytest.mark.parametrize(
    ("options", "change"),
    [
        (["--clean", "--encoding=LATIN1"], gzip.compress),
        (["--format=custom"], bytes),
        (["--format=tar"], lambda dump: output_of("zstd", stdin=dump)),
        (["--inserts"], lambda dump: as_on_windows(dump).decode().encode("utf-16-le")),
    ],
    ids=["plain-latin1-gzip", "custom", "tar-zstd", "inserts-crlf-utf-16"],
)
def test_a_postgres_dump_loads(api, job, postgres, options, change):
    dump = change(output_of(*postgres.command("pg_dump", *options, "shop")))
    assert tables_after_drill(api, job, dump) == POSTGRES_ROWS


def test_each_database_of_a_cluster_loads_and_no_role_is_made(api, job, postgres):
    dump = output_of(*postgres.command("pg_dumpall", "--clean")).replace(b"clerk", b"stranger")
    assert tables_after_drill(api, job, dump) == {f"shop.{name}": rows for name, rows in POSTGRES_ROWS.items()}
    assert "stranger" not in postgres.sql("postgres", "SELECT rolname FROM pg_roles")


def test_a_mariadb_dump_loads(api, job, mariadb):
    dump = output_of(*mariadb.command("mariadb-dump", "--routines", "--events", "shop"))
    assert tables_after_drill(api, job, as_on_windows(dump)) == {"notes": 3, ODD_NAME: 0}


def test_all_databases_of_mariadb_load_under_other_names(api, job, mariadb):
    options = ["--all-databases", "--add-drop-database", "--routines", "--flush-privileges"]
    dump = output_of(*mariadb.command("mariadb-dump", *options))
    mariadb.sql("UPDATE prod.kept SET n = 2")
    assert tables_after_drill(api, job, dump) == {"shop.notes": 3, f"shop.{ODD_NAME}": 0, "prod.kept": 1}
    assert mariadb.sql("SELECT n FROM prod.kept") == "2"


@pytest.mark.parametrize("as_text", [True, False])
def test_sqlite_loads_in_memory_and_in_a_folder(server, other_server, job, sqlite_file, as_text):
    data = output_of(program("sqlite3"), sqlite_file, ".dump") if as_text else gzip.compress(sqlite_file.read_bytes())
    scratch = other_server.folder / "scratch"
    (scratch / "coffer_drill_of_a_crash").mkdir()
    (scratch / "unrelated").touch()
    for where in (server, other_server):
        assert tables_after_drill(Api(where.url), job, data).items() >= {"notes": 3, ODD_NAME: 0}.items()
    assert [path.name for path in scratch.iterdir()] == ["unrelated"]


def test_a_large_sqlite_database_needs_the_folder(api, other_server, job):
    dump = framed("sqlite", "CREATE TABLE t (b);" + "INSERT INTO t VALUES (zeroblob(1000000));\n" * 150)
    assert_fails_without_blame(api, job, dump, "coffer.drills.sqlite.folder")
    assert tables_after_drill(Api(other_server.url), job, dump) == {"t": 150}


@pytest.mark.parametrize(
    ("kind", "attempt"),
    [
        ("postgres", "\\! touch {}"),
        ("postgres", "\\unrestrict `touch {}`"),
        ("postgres", "SELECT 1 \\o |touch {}\n;"),
        ("postgres", "COPY (SELECT 1) TO PROGRAM 'touch {}';"),
        ("mariadb", "\\! touch {}"),
        ("mariadb", "system touch {}\n;"),
        ("mariadb", "tee {}\nSELECT 1;"),
        ("mariadb", "source {}.sql\n;"),
        ("mariadb", "SELECT 1 INTO OUTFILE '{}';"),
        ("mariadb", "CREATE TABLE t (a text); LOAD DATA LOCAL INFILE '{}.sql' INTO TABLE t;"),
        ("mariadb", "use prod; DROP TABLE kept;"),
        ("sqlite", ".shell touch {}"),
        ("sqlite", "COMMIT; ATTACH '{}' AS a; CREATE TABLE a.t (n); BEGIN;"),
        ("sqlite", "CREATE TABLE t AS SELECT load_extension('{}');"),
    ],
)
def test_a_dump_reaches_no_shell_file_or_other_database(api, job, postgres, mariadb, open_folder, kind, attempt):
    (open_folder / "marker.sql").write_text("SELECT 1;\n")
    task, snapshot = drill(api, job, framed(kind, attempt.format(open_folder / "marker")))
    assert (task["state"], snapshot["databaseLoaded"]["ok"]) == ("failed", False)
    assert [path.name for path in open_folder.iterdir()] == ["marker.sql"]
    assert mariadb.sql("SELECT COUNT(*) FROM prod.kept") == "1"
    assert scratch_databases(postgres, mariadb) == []


def test_sqlite_has_none_of_the_shells_functions(api, job, open_folder):
    dump = framed("sqlite", f"CREATE TABLE t AS SELECT writefile('{open_folder}/marker', 'x');")
    assert_fails_without_blame(api, job, dump, "The task's log has the cause")
    assert list(open_folder.iterdir()) == []


def test_connect_and_drop_reach_no_real_database(api, job, postgres):
    script = "DROP DATABASE shop; CREATE --\rDATABASE stray\n;\n\\connect shop\nCREATE TABLE notes (n int);"
    dump = framed("postgres", script)
    assert tables_after_drill(api, job, dump) == {"shop.public.notes": 0}
    assert postgres.sql("shop", "SELECT count(*) FROM notes") == "100"
    assert "stray" not in postgres.sql("postgres", "SELECT datname FROM pg_database")


@pytest.mark.parametrize("kind", ["postgres", "mariadb"])
def test_rows_in_an_error_are_only_for_readers(api, job, kind):
    task, snapshot = drill(api, job, framed(kind, "CREATE TABLE t (n int); INSERT INTO t VALUES ('private');"))
    assert task["error"] == "The dump did not load. The task's log says why."
    assert "private" in api.task_log(task["id"])
    assert "private" in snapshot["databaseLoaded"]["detail"]
    assert snapshot["bytesVerified"]["ok"]
    assert "private" not in str(api.with_scope("monitor").get(f"tasks/{task['id']}"))


def test_an_archive_with_damaged_rows_does_not_load(api, job, postgres):
    dump = output_of(*postgres.command("pg_dump", "--format=custom", "--table=parted", "--table=part", "shop"))
    task, snapshot = drill(api, job, with_bit_flipped(dump, dump.rindex(b"\x78\x9c") + 3))
    assert (task["state"], snapshot["databaseLoaded"]["ok"]) == ("failed", False)
    assert "pg_restore" in snapshot["databaseLoaded"]["detail"]


@pytest.mark.parametrize(
    ("give", "take"),
    [
        ("ALTER ROLE coffer_drill SUPERUSER", "ALTER ROLE coffer_drill NOSUPERUSER"),
        ("GRANT pg_write_server_files TO coffer_drill", "REVOKE pg_write_server_files FROM coffer_drill"),
        ("ALTER DATABASE shop OWNER TO coffer_drill", "ALTER DATABASE shop OWNER TO postgres"),
    ],
)
def test_a_postgres_role_with_more_rights_is_refused(api, job, postgres, give, take):
    postgres.sql("postgres", give)
    try:
        assert_fails_without_blame(api, job, framed("postgres", ""), "CREATEDB and no more")
    finally:
        postgres.sql("postgres", take)


@pytest.mark.parametrize("right", ["FILE ON *.*", "SELECT ON prod.*"])
def test_a_mariadb_account_with_more_rights_is_refused(api, job, mariadb, right):
    mariadb.sql(f"GRANT {right} TO coffer_drill@localhost")
    try:
        assert_fails_without_blame(api, job, framed("mariadb", ""), "no other privilege")
    finally:
        mariadb.sql(f"REVOKE {right} FROM coffer_drill@localhost")


@pytest.mark.parametrize("kind", ["postgres", "mariadb"])
def test_a_cancelled_drill_leaves_no_database_not_even_one_of_a_crash(api, job, postgres, mariadb, kind):
    if kind == "postgres":
        postgres.sql("postgres", "CREATE DATABASE coffer_drill_old OWNER coffer_drill IS_TEMPLATE true")
        endless = "SELECT pg_sleep(600);"
    else:
        mariadb.sql("CREATE DATABASE coffer_drill_old")
        endless = "CREATE TABLE t AS SELECT SLEEP(600) AS pg_sleep;"
    api.backup(job, framed(kind, endless))
    task = api.post("tasks", {"type": "drill", "job": job}).expect(202).json["id"]
    wait_until(
        lambda: "pg_sleep" in postgres.sql("postgres", "TABLE pg_stat_activity") + mariadb.sql("SHOW PROCESSLIST"),
        "the load runs",
    )
    api.post(f"tasks/{task}/cancel")
    assert api.await_task(task)["state"] == "cancelled"
    assert scratch_databases(postgres, mariadb) == []
    assert "databaseLoaded" not in api.get(f"jobs/{job}/snapshots/latest")


def test_the_jobs_timeout_stops_a_load(api, job):
    api.put(f"jobs/{job}", {"timeout": "PT1S"}).expect(201)
    endless = "CREATE TABLE t AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r;"
    task, snapshot = drill(api, job, framed("sqlite", endless))
    assert "timeout" in task["error"]
    assert "databaseLoaded" not in snapshot


def test_a_scratch_server_that_is_down_is_not_the_snapshots_fault(other_server, job):
    assert_fails_without_blame(Api(other_server.url), job, framed("postgres", ""), "coffer.drills.postgres")


def test_with_no_scratch_server_a_notice_says_how_to_get_one(other_server, job):
    task, snapshot = drill(Api(other_server.url), job, framed("mariadb", ""))
    assert (task["state"], snapshot["bytesVerified"]["ok"]) == ("succeeded", True)
    assert "coffer.drills.mariadb" in task["report"]["notices"]["first"][0]["message"]
    assert "databaseLoaded" not in snapshot


def test_loading_can_be_turned_off(api, job):
    task, snapshot = drill(api, job, framed("sqlite", "nonsense;"), load=False)
    assert (task["state"], snapshot["bytesVerified"]["ok"]) == ("succeeded", True)
    assert "databaseLoaded" not in snapshot


@pytest.mark.parametrize("unpack", ["true", "false"])
def test_damage_in_the_store_is_found(other_server, job, tmp_path, unpack):
    api = Api(other_server.url)
    (tmp_path / "file").write_bytes(noise(2 * MB))
    before = set(files_under(other_server.repository / "packs"))
    api.backup(job, output_of("tar", "-C", tmp_path, "-c", "file"), unpack=unpack)
    task = api.run_task(type="drill", job=job)
    assert task["report"]["snapshot"]["bytesVerified"]["ok"]
    assert task["progress"]["bytes"] == task["report"]["snapshot"]["size"]

    pack = max(set(files_under(other_server.repository / "packs")) - before, key=lambda path: path.stat().st_size)
    pack.write_bytes(with_bit_flipped(pack.read_bytes(), MB))
    assert "cannot be read back" in api.run_task(type="drill", job=job)["error"]
    assert not api.get(f"jobs/{job}/snapshots/latest")["bytesVerified"]["ok"]


def test_a_client_reports_its_own_drill(api, job):
    snapshot = f"jobs/{job}/snapshots/{api.backup(job, b'anything')['id']}"
    report = {"ok": True, "durationSeconds": 1.5, "tables": {"a": 2, "b": 3}, "detail": "from CI"}
    api.with_scope("append").post(f"{snapshot}/drills", report).expect(403)
    api.post(f"jobs/{job}/snapshots/latest/drills", report).expect(400)
    api.with_scope("read").post(f"{snapshot}/drills", report).expect(200)
    shown = api.get(snapshot)
    assert shown["databaseLoaded"].items() >= (report | {"rows": 5, "reported": True, "by": "read token"}).items()
    assert "bytesVerified" not in shown
    assert not {"tables", "detail"} & api.with_scope("monitor").get(snapshot)["databaseLoaded"].keys()

    for field, value in [
        ("ok", None),
        ("durationSeconds", -1),
        ("tables", {"a": -1}),
        ("tables", {"a": 2**62, "b": 2**62}),
        ("tables", dict.fromkeys(map(str, range(1001)), 0)),
        ("detail", "x" * 1001),
    ]:
        assert field in api.post(f"{snapshot}/drills", report | {field: value}).expect(400).json["detail"]
