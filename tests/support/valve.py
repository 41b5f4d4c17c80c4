"""A loopback proxy that holds a server's answer halfway, so that a test can act while a dump is surely running."""

import socket
import threading
from contextlib import suppress
from typing import Self

from support.processes import PATIENCE_SECONDS


class Valve:
    def __init__(self, target_port: int, after_bytes: int):
        self._target = ("127.0.0.1", target_port)
        self._after_bytes = after_bytes
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self._reached = threading.Event()
        self._opened = threading.Event()
        self.port: int = self._listener.getsockname()[1]

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.cut()

    def await_halfway(self) -> None:
        assert self._reached.wait(PATIENCE_SECONDS), "the answer never got that far"

    def open(self) -> None:
        self._opened.set()

    def cut(self) -> None:
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        self.open()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client = self._listener.accept()[0]
                server = socket.create_connection(self._target)
                self._sockets += [client, server]
                for ends in (client, server), (server, client):
                    threading.Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source: socket.socket, sink: socket.socket) -> None:
        passed = 0
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(data)
                passed += len(data)
                if passed > self._after_bytes:
                    self._reached.set()
                    self._opened.wait()
            sink.shutdown(socket.SHUT_WR)
