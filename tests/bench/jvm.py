"""Builds and runs the benchmark's Java programs."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from support.processes import output_of
from support.server import LAUNCHER, ROOT

MODULE = ROOT / "tests" / "bench" / "java"


def java_program(name: str) -> Path:
    """From the Java that the server runs on."""
    return Path(os.environ.get("COFFER_JAVA_HOME") or _jdk(), "bin", name)


def run(main_class: str, *arguments: str | Path) -> None:
    flags = ["-XX:+UseSerialGC", "-Xmx1g", "--enable-native-access=ALL-UNNAMED"]
    command = [java_program("java"), *flags, "-cp", _class_path(), main_class, *arguments]
    subprocess.run(command, stdout=sys.stderr, check=True)


@functools.cache
def _jdk() -> str:
    return output_of(LAUNCHER, "jdk").decode().strip()


@functools.cache
def _class_path() -> str:
    # The linter compiles them too, without JMH's generator, and Maven would take those classes for up to date.
    shutil.rmtree(MODULE / "target", ignore_errors=True)
    build = ["mvn", "-B", "-q", "-Pbench", "-Dmaven.test.skip=true", "-pl", ":coffer-bench", "--also-make", "package"]
    subprocess.run(build, cwd=ROOT, env=os.environ | {"JAVA_HOME": _jdk()}, stdout=sys.stderr, check=True)
    return f"{MODULE}/target/classes:{MODULE}/target/lib/*"
