"""A real sshd on a loopback port, which lets the current user in with the keys that were made for it."""

import getpass
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.processes import free_port, output_of, program, wait_until

KEY_TYPES = ("ed25519", "ecdsa", "rsa")


def make_key(path: Path, key_type: str, passphrase: str = "") -> Path:
    bits = ["-b", "2048"] if key_type == "rsa" else []
    output_of("ssh-keygen", "-q", "-t", key_type, *bits, "-a", "1", "-N", passphrase, "-f", path)
    return path


@dataclass(frozen=True)
class SshHost:
    folder: Path
    port: int

    def host_key(self, key_type: str) -> str:
        return (self.folder / f"host-{key_type}.pub").read_text()

    def fingerprint(self, key_type: str) -> str:
        return output_of("ssh-keygen", "-l", "-f", self.folder / f"host-{key_type}.pub").decode().split()[1]

    def authorise(self, key: Path) -> str:
        """Returns the private key's text."""
        with (self.folder / "authorized").open("a") as authorized:
            authorized.write(key.with_suffix(".pub").read_text())
        return key.read_text()

    def source(self, **fields: object) -> dict[str, object]:
        return {
            "type": "ssh",
            "host": "127.0.0.1",
            "port": self.port,
            "user": getpass.getuser(),
            "hostKey": self.host_key("ed25519"),
            "privateKey": (self.folder / "user").read_text(),
        } | fields


@contextmanager
def ssh_host(folder: Path) -> Iterator[SshHost]:
    host = SshHost(folder, free_port())
    host.authorise(make_key(folder / "user", "ed25519"))
    settings = [
        f"ListenAddress 127.0.0.1:{host.port}",
        *(f"HostKey {make_key(folder / f'host-{key_type}', key_type)}" for key_type in KEY_TYPES),
        f"AuthorizedKeysFile {folder}/authorized",
        f"SetEnv HOME={folder}",
        "PasswordAuthentication no",
        "KbdInteractiveAuthentication no",
        "PermitUserRC no",
        "StrictModes no",
        "PidFile none",
        "Subsystem sftp internal-sftp",
    ]
    (folder / "config").write_text("\n".join(settings) + "\n")
    if os.geteuid() == 0:
        # Root's sshd needs it, and only the system's service would make it.
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)
    log = folder / "log"
    log.touch()
    process = subprocess.Popen([program("sshd"), "-D", "-f", folder / "config", "-E", log])
    try:
        wait_until(lambda: process.poll() is not None or "Server listening" in log.read_text(), "sshd is up")
        assert process.poll() is None, log.read_text()
        yield host
    finally:
        process.terminate()
        process.wait()
