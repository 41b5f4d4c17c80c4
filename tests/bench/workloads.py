"""What the tools are asked to do. Steps with one name are averaged."""

from collections.abc import Callable
from dataclasses import dataclass

from bench.inputs import Inputs, files
from bench.race import Race, lay_over
from bench.samples import Work
from bench.tools import CofferClient, FreshCoffer, Tool
from support.processes import output_of


@dataclass(frozen=True)
class Workload:
    """`extra` is another way to use Coffer, which takes part in the first steps."""

    run: Callable[[Race, Inputs], None]
    extra: type[Tool] | None = None
    distant: bool = False


def dumps(race: Race, inputs: Inputs) -> None:
    nights = inputs.dumps()
    first = race.back_up("First dump", Work.NEW_STREAM, "dump", nights[0])
    race.retire(FreshCoffer)
    later = [race.back_up("Each later dump", Work.CHANGED_STREAM, "dump", night) for night in nights[1:]]
    race.restore("Restore the first night", "dump", first, nights[0])
    race.restore("Restore the 8th night", "dump", later[-1], nights[-1])


def long_series(race: Race, inputs: Inputs) -> None:
    nights = inputs.long_series()
    race.back_up("Long series: first dump", Work.NEW_STREAM, "dump", nights[0])
    later = [race.back_up("Long series: each later dump", Work.CHANGED_STREAM, "dump", night) for night in nights[1:]]
    race.restore("Restore the 60th night", "dump", later[-1], nights[-1])


def mariadb(race: Race, inputs: Inputs) -> None:
    nights = inputs.mariadb_dumps()
    race.back_up("MariaDB: first dump", Work.NEW_STREAM, "dump", nights[0])
    later = [race.back_up("MariaDB: each later dump", Work.CHANGED_STREAM, "dump", night) for night in nights[1:]]
    race.restore("MariaDB: restore the last", "dump", later[-1], nights[-1])


def trees(race: Race, inputs: Inputs) -> None:
    versions, source = inputs.trees(), race.scratch / "source"
    lay_over(versions[0], source)
    old = [race.back_up("First tree", Work.NEW_FILES, "source", source)]
    old.append(race.back_up("Unchanged tree", Work.KNOWN_FILES, "source", source))
    race.restore("Restore the tree", "source", old[0], source)
    race.retire(CofferClient)
    for version in versions[1:]:
        lay_over(version, source)
        old.append(race.back_up("Each later tree", Work.MIXED, "source", source))
    race.drop("Drop old trees and reclaim", old[:-1])
    if race.number == 0:
        race.restore("Restore the last tree after that", "source", old[-1], source)


def image(race: Race, inputs: Inputs) -> None:
    source = race.scratch / "source"
    output_of("cp", "--recursive", inputs.image().parent, source)
    race.back_up("Disk image", Work.NEW_FILES, "source", source)
    files.change_in_place(source / inputs.image().name, inputs.log())
    changed = race.back_up("Disk image, 1% changed", Work.CHANGED_FILE, "source", source)
    race.restore("Restore the image", "source", changed, source)


def incompressible(race: Race, inputs: Inputs) -> None:
    source = inputs.incompressible()
    snapshots = race.back_up("Incompressible files", Work.NEW_FILES, "random", source)
    race.restore("Restore the incompressible files", "random", snapshots, source)


def log(race: Race, inputs: Inputs) -> None:
    source = inputs.log().parent
    race.restore("Restore the log", "log", race.back_up("Log", Work.NEW_FILES, "log", source), source)


def small_files(race: Race, inputs: Inputs) -> None:
    source = inputs.small_files()
    snapshots = race.back_up("Small files", Work.NEW_FILES, "log", source)
    race.back_up("Small files, unchanged", Work.KNOWN_FILES, "log", source)
    race.restore("Restore the small files", "log", snapshots, source)


def distant(race: Race, inputs: Inputs) -> None:
    nights = inputs.dumps()
    race.back_up("Distant store: first dump", Work.NEW_STREAM, "dump", nights[0])
    later = race.back_up("Distant store: next dump", Work.CHANGED_STREAM, "dump", nights[1])
    race.restore("Distant store: restore it", "dump", later, nights[1])


WORKLOADS = {
    "dumps": Workload(dumps, extra=FreshCoffer),
    "long": Workload(long_series),
    "mariadb": Workload(mariadb),
    "trees": Workload(trees, extra=CofferClient),
    "image": Workload(image),
    "incompressible": Workload(incompressible),
    "log": Workload(log),
    "small": Workload(small_files),
    "distant": Workload(distant, distant=True),
}
