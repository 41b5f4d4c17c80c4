"""Waiting for the server's side of an upload."""

from collections.abc import Iterator
from contextlib import contextmanager

from support.api import Api
from support.processes import wait_until


@contextmanager
def awaiting_the_verdict(api: Api) -> Iterator[None]:
    """A client that hangs up gets no reply. This waits until the server has counted its upload, however it ended."""
    before = api.metric("coffer_uploads_total")
    yield
    wait_until(lambda: api.metric("coffer_uploads_total") > before, "the server has counted the upload")
