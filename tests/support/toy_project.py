"""The real launcher in a toy project, with scripts in place of Java, Maven and npm."""

import shutil
import subprocess
from pathlib import Path
from subprocess import PIPE

from support.processes import program
from support.server import LAUNCHER

# As a server, it prints how it was called, and runs until its input is closed.
JAVA = """
case $1 in
  -version) echo 'openjdk version "%s" 2026-01-20' >&2 ;;
  -XshowSettings*) ;;
  *) printf '%%s\\n' "$0" "pid $$" "$@"; read -r _ || true ;;
esac
"""
MAVEN = """
[ "$1" = --version ] && echo 'Apache Maven 3.9.11 (3e54c93a)' && exit
echo "mvn on $JAVA_HOME" >>"$CALLS"
[ -e engine/broken ] && echo 'Engine.java: missing semicolon' && exit 1
sleep 0.2
for part in server client; do
  mkdir -p service/$part/target/lib
  touch service/$part/target/coffer-$part-1.jar "service/$part/target/lib/$(cat pom.xml).jar"
done
"""
NPM = 'echo "npm $1" >>"$CALLS"; mkdir -p node_modules dist'
BASIC_PROGRAMS = "bash cat cmp cp cut dirname find getconf mkdir mv perl readlink rm sed shasum sleep sort touch"


class ToyProject:
    def __init__(self, folder: Path):
        self.root, self.bin, self.jdk, self._calls = (folder / name for name in ("a project", "bin", "a jdk", "calls"))
        for name in ("pom.xml", ".mvn/jvm.config", "engine/A.java", "service/B.java", "openapi/coffer.yaml"):
            self.write(name, "first")
        for name in ("package.json", "package-lock.json", "main.ts"):
            self.write(f"web-ui/{name}", "first")
        self.launcher = Path(shutil.copy(LAUNCHER, self.root))
        for path, text in {"mvn": MAVEN, "npm": NPM, "node": "echo v22.1.0"}.items():
            script(self.bin / path, text)
        # Only what macOS has too: no flock, nproc or sha256sum.
        for name in BASIC_PROGRAMS.split():
            (self.bin / name).symlink_to(program(name))
        fake_jdk(self.jdk, "25.0.1")

    def write(self, name: str, text: str) -> None:
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def start(self, *arguments: str, **environment: str | Path) -> subprocess.Popen[str]:
        environment = {"PATH": self.bin, "JAVA_HOME": self.jdk, "CALLS": self._calls} | environment
        return subprocess.Popen(
            [self.launcher, *arguments], env=environment, text=True, stdin=PIPE, stdout=PIPE, stderr=PIPE
        )

    def run(self, *arguments: str, status: int = 0, **environment: str | Path) -> str:
        """Returns the standard output of a success, or the standard error of a failure."""
        process = self.start(*arguments, **environment)
        stdout, stderr = process.communicate()
        assert process.returncode == status, stderr
        return stdout if status == 0 else stderr

    def take_calls(self) -> list[str]:
        """The build tools that have run since the last call."""
        calls = self._calls.read_text().splitlines()
        self._calls.write_text("")
        return [call.removesuffix(f" on {self.jdk}") for call in calls]

    def libraries(self) -> list[str]:
        return sorted(jar.stem for jar in self.root.glob(".build/server/*/server/*.jar") if "coffer" not in jar.name)


def script(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def fake_jdk(home: Path, version: str) -> Path:
    script(home / "bin" / "java", JAVA % version)
    script(home / "bin" / "javac", "")
    return home
