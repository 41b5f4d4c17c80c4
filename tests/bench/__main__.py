"""The benchmark's command line. Reports go to standard output as Markdown, progress to standard error."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from bench.tools import PEERS, Coffer, Tool
from bench.workloads import client_host, distant_store, long_stream, nightly_dumps, reclaim, shop, source_trees
from support.server import LAUNCHER


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, formatter_class=argparse.ArgumentDefaultsHelpFormatter)

    make = command("make-dumps", "write nightly pg_dump files of a changing shop database")
    make.add_argument("folder", type=Path)
    make.add_argument("--nights", type=int, default=8, help="how many dumps")
    make.add_argument("--scale", type=float, default=1, help="1 is about 460 MB a dump")
    make.add_argument("--seed", type=int, default=1, help="the same seed gives the same rows")

    dumps = command("dumps", "back up and restore a folder of dumps with Coffer and its peers")
    dumps.add_argument("folder", type=Path)

    dumps.add_argument("--rounds", type=int, default=3, help="how often to time the first dump, cold and warm")

    trees = command("trees", "back up versions of a folder, one laid over the other, with Coffer and its peers")
    trees.add_argument("folder", type=Path, help="holds one folder for each version, in the order of their names")

    distant = command("distant", "back up to and restore from MinIO through a slow link, with Coffer and its peers")
    distant.add_argument("folder", type=Path, help="holds dumps, of which the first two are used")
    distant.add_argument("--tree", type=Path, help="a folder to back up and restore as well")
    distant.add_argument("--latency", type=float, default=32, help="milliseconds a round trip")
    distant.add_argument("--rounds", type=int, default=3, help="how often to run it all")

    for race in (dumps, trees, distant):
        race.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS), help="each must be on the PATH")

    stream = command("stream", "send one long stream in and out, and report the server's memory")
    stream.add_argument("--gigabytes", type=float, default=20, help="the store needs about half of this")

    series = command("reclaim", "back up a series, delete all but the newest, and compare with a fresh backup")
    series.add_argument("folder", type=Path, help="holds dumps, or one folder for each version")

    client = command("client", "back up, restore and mount a tree and a disk image with the client; needs GNU time")
    client.add_argument("folder", type=Path, help="the tree")
    client.add_argument("--gigabytes", type=float, default=4, help="of the image; it needs three times this")

    for measurement in (dumps, trees, distant, stream, series, client):
        measurement.add_argument("--work", type=Path, default=tempfile.gettempdir(), help="where the stores go")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    if arguments.command == "make-dumps":
        shop.write_dumps(arguments.folder, arguments.nights, arguments.scale, arguments.seed)
        return
    subprocess.run([LAUNCHER, "build"], check=True)
    work = arguments.work.resolve()
    if arguments.command == "stream":
        print(long_stream.measure(arguments.gigabytes, work))
        return
    if arguments.command == "client":
        print(client_host.measure(arguments.folder, arguments.gigabytes, work))
        return
    if arguments.command == "reclaim":
        print(reclaim.measure(arguments.folder, work))
        return
    tools: list[type[Tool]] = [Coffer, *(PEERS[name] for name in arguments.peers)]
    if arguments.command == "dumps":
        print(nightly_dumps.measure(arguments.folder, tools, arguments.rounds, work))
    elif arguments.command == "distant":
        print(distant_store.measure(arguments.folder, arguments.tree, tools, arguments.latency, arguments.rounds, work))
    else:
        print(source_trees.measure(arguments.folder, tools, work))


main()
