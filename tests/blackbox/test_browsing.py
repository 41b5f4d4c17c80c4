"""Listing, comparing and searching snapshots, and taking parts out of them."""

import io
import tarfile
import zipfile
from urllib.parse import quote

import pytest

from support.processes import output_of
from support.trees import files_of, tar_of

FIRST = {"docs/Report.txt": b"one", "docs/old.txt": b"old", "src/main.c": b"int"}
SECOND = {"docs/Report.txt": b"second", "src/main.c": b"int", "src/new.c": b"new"}
ODD_NAMES = ["a\udce9", "a\udce8", "a\ufffdE9", "line\nfeed", "a;b=c", "[1]*", "back\\slash", "%+#?&", "-x", "\"'"]
ODD_NAMES += ["caf\u00e9", "cafe\u0301", "n" * 255]


@pytest.fixture
def two(api, job):
    return [api.backup(job, tar_of(files), unpack="true", label=f"n={n}") for n, files in enumerate((FIRST, SECOND))]


def test_a_folder_is_listed_in_pages_with_sizes(api, job, two):
    top = api.get(f"jobs/{job}/snapshots/latest/entries")
    assert top["snapshot"] == two[1]["id"]
    assert [(e["name"], e["type"], e["size"], e["files"]) for e in top["items"]] == [
        ("docs", "directory", 6, 1),
        ("src", "directory", 6, 2),
    ]
    pages = api.pages(f"jobs/{job}/snapshots/latest/entries", path="/src/", limit=1)
    assert [[entry["path"] for entry in page] for page in pages] == [["src/main.c"], ["src/new.c"]]
    api.curl(f"jobs/{job}/snapshots/latest/entries", path="nothing").expect(404)
    api.curl(f"jobs/{job}/snapshots/latest/entries", cursor="nonsense").expect(400)


def test_the_diff_is_against_the_snapshot_before_unless_told(api, job, two):
    def changes(snapshot, **query):
        return [(c["path"], c["change"]) for c in api.get(f"jobs/{job}/snapshots/{snapshot}/diff", **query)["items"]]

    assert changes("latest") == [("docs/Report.txt", "modified"), ("docs/old.txt", "removed"), ("src/new.c", "added")]
    assert changes(two[0]["id"], path="src", **{"from": "latest"}) == [("src/new.c", "removed")]
    api.backup(job, tar_of(SECOND, mode=0o600), unpack="true")
    assert changes("latest", path="docs") == [("docs/Report.txt", "metadata")]


def test_search_finds_deleted_files_and_old_versions(api, job, two):
    def found(name):
        return [(v["entry"]["path"], v["snapshot"]) for v in api.get(f"jobs/{job}/search", name=name)["items"]]

    first, second = (snapshot["id"] for snapshot in two)
    assert found("report") == [("docs/Report.txt", second), ("docs/Report.txt", first)]
    assert found("docs/o*.txt") == [("docs/old.txt", first)]
    versions = api.get(f"jobs/{job}/versions", path="docs/Report.txt")["items"]
    assert [api.restore(job, v["snapshot"], path="docs/Report.txt") for v in versions] == [b"second", b"one"]


def test_latest_can_be_chosen_by_time_or_label(api, job, two):
    assert api.restore(job, path="docs/Report.txt", at=two[0]["time"]) == b"one"
    assert api.restore(job, path="docs/Report.txt", label="n=0") == b"one"
    assert api.snapshot_ids(job, label="n=0", limit=1) == [two[0]["id"]]
    assert api.curl(f"jobs/{job}/snapshots/latest?at=2999-01-01T00:00:00+01:00").expect(200).json["id"] == two[1]["id"]
    api.download(job, at="2001-01-01T00:00:00Z").expect(404)
    assert "zone" in api.download(job, at="2030-01-01").expect(400).json["detail"]


def test_several_paths_come_as_one_archive(api, job, two):
    paths = ["src", "docs/Report.txt", "src/new.c"]
    assert files_of(api.restore(job, path=paths, format="tar")) == SECOND
    with zipfile.ZipFile(io.BytesIO(api.restore(job, path="docs", format="zip"))) as archive:
        assert archive.read("docs/Report.txt") == b"second"
    api.download(job, path=["src", "nothing"], format="tar").expect(404)


@pytest.mark.parametrize("query", [{}, {"path": "src"}, {"path": ["src/main.c", "src/new.c"]}])
def test_what_is_not_one_file_needs_a_format(api, job, two, query):
    assert "format=tar" in api.download(job, **query).expect(400).json["detail"]


def test_the_only_file_of_a_tree_needs_no_path(api, job):
    api.backup(job, tar_of({"deep/down/file": b"0123456789"}), unpack="true")
    assert api.download(job, "--range", "2-4").expect(206).body == b"234"


def test_every_name_can_be_fetched_alone_as_it_is_listed_and_as_its_bytes(api, job):
    files = {name: name.encode(errors="surrogateescape") for name in ODD_NAMES}
    api.backup(job, tar_of(files), unpack="true")

    listed = api.get(f"jobs/{job}/snapshots/latest/entries")["items"]
    assert [api.restore(job, path=entry["path"]) for entry in listed] == sorted(files.values())
    for name in (b"a\xe9", b"a\xe8"):
        assert api.curl(f"jobs/{job}/snapshots/latest/content?path={quote(name)}").expect(200).body == name


@pytest.mark.parametrize(
    "route", ["snapshots/latest/entries", "snapshots/latest/diff", "search?name=a", "versions?path=a"]
)
def test_names_need_the_read_scope(api, job, two, route):
    api.with_scope("monitor").curl(f"jobs/{job}/{route}").expect(403)
    api.with_scope("read", jobs=["other"]).curl(f"jobs/{job}/{route}").expect(403)
    api.with_scope("read", jobs=[job]).curl(f"jobs/{job}/{route}").expect(200)


def test_a_name_that_looks_like_a_pattern_is_found(api, job):
    api.backup(job, tar_of({"report[1].pdf": b"x"}), unpack="true")
    assert len(api.get(f"jobs/{job}/search", name="report[1].pdf")["items"]) == 1


def test_a_tar_has_no_entry_for_a_folder_that_was_made_up(api, job):
    api.backup(job, tar_of({"home/user/file": b"x"}), unpack="true")
    with tarfile.open(fileobj=io.BytesIO(api.restore(job, format="tar"))) as archive:
        assert archive.getnames() == ["home/user/file"]


def test_a_tar_of_an_empty_folder_is_refused_unless_allowed(api, job, tmp_path):
    (tmp_path / "unmounted").mkdir()
    tar = output_of("tar", "-cf", "-", "-C", tmp_path, "unmounted")
    api.upload(job, tar, unpack="true").expect(422)
    api.upload(job, tar, unpack="true", allowEmpty="true").expect(201)


@pytest.mark.parametrize("prefix", [b"", b".", b"..", b"a", b"a\xe9", b"caf\xc3", b"zz", b"a/"])
def test_a_prefix_narrows_a_listing_by_bytes(api, job, prefix):
    names = ["-", "..a", ".git", "a", "a\udce8", "a\udce9", "a\udce9b", "b", "cafe", "caf\u00e9"]
    api.backup(job, tar_of({name: b"x" * n for n, name in enumerate(names)}), unpack="true")

    pages = api.pages(f"jobs/{job}/snapshots/latest/entries", prefix=prefix, limit=2)

    wanted = [n for n, name in enumerate(names) if name.encode(errors="surrogateescape").startswith(prefix)]
    assert [entry["size"] for page in pages for entry in page] == wanted


def test_a_search_of_all_jobs_covers_those_that_may_be_read(api, job, two):
    for name in (f"{job}-b", f"{job}-hidden"):
        api.backup(name, tar_of(FIRST), unpack="true")

    pages = api.with_scope("read", jobs=[job, f"{job}-b"]).pages("search", name="report", limit=2)

    assert [[(version["job"], version["latest"]) for version in page] for page in pages] == [
        [(job, True), (job, False)],
        [(f"{job}-b", True)],
    ]
    api.with_scope("monitor").curl("search", name="report").expect(403)


def test_a_search_goes_on_when_its_job_is_deleted_between_pages(api, job, two):
    api.backup(f"{job}-b", tar_of(FIRST), unpack="true")
    reader = api.with_scope("read", jobs=[f"{job}*"])
    cursor = reader.get("search", name="report", limit=1)["next"]

    api.delete(f"jobs/{job}", trashSnapshots="true").expect(204)

    assert [version["job"] for version in reader.get("search", name="report", cursor=cursor)["items"]] == [f"{job}-b"]
    reader.curl("search", name="report", cursor="nonsense").expect(400)
