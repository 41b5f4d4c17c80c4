"""A run's samples as rows of medians, held against the targets."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import mean, median

from bench.samples import Sample, Step
from bench.tools import PEERS, Coffer, CofferClient, FreshCoffer, Kopia, Restic

PEER_NAMES = [peer.name for peer in PEERS.values()]


@dataclass(frozen=True)
class Target:
    """So many times as fast as the rival, or else as the fastest peer."""

    factor: float
    rival: str | None = None


TARGETS = {
    ("First dump", Coffer.name): Target(2),
    ("First dump", FreshCoffer.name): Target(1 / 1.3, Coffer.name),
    ("Each later dump", Coffer.name): Target(1.5),
    ("Restore the first night", Coffer.name): Target(1.5),
    ("Restore the 60th night", Coffer.name): Target(1.2),
    ("First tree", Coffer.name): Target(1.3),
    ("Unchanged tree", Coffer.name): Target(1),
    ("Unchanged tree", CofferClient.name): Target(1, Kopia.name),
    ("Restore the tree", Coffer.name): Target(1.2),
    ("Drop old trees and reclaim", Coffer.name): Target(3, Restic.name),
    ("Disk image", Coffer.name): Target(1.3),
    ("Disk image, 1% changed", Coffer.name): Target(1.3),
    ("Incompressible files", Coffer.name): Target(1.3),
    ("Log", Coffer.name): Target(1.3),
    ("Distant store: first dump", Coffer.name): Target(1.5, Restic.name),
    ("Distant store: next dump", Coffer.name): Target(1.5, Restic.name),
    ("Distant store: restore it", Coffer.name): Target(1.5, Restic.name),
}


class Row:
    """One step, as one way of using Coffer and the peers did it."""

    def __init__(self, contender: str, samples: Sequence[Sample]):
        self.step: Step = samples[0].step
        self.contender = contender
        self.label = self.step.name + ("" if contender == Coffer.name else f" ({contender})")
        self.target = TARGETS.get((self.step.name, contender))
        self.rounds = sorted({sample.round for sample in samples})
        self._samples = samples

    def figure(self, tool: str, of: Callable[[Sample], float]) -> float | None:
        """The median of the rounds."""
        return median(values) if (values := self._by_round(tool, of)) else None

    def ratios(self) -> list[float]:
        """For each round, how many times as fast the contender was. Empty without a rival."""
        rivals = [self.target.rival] if self.target and self.target.rival else PEER_NAMES
        theirs = filter(None, (self._by_round(rival, lambda sample: sample.seconds) for rival in rivals))
        ours = self._by_round(self.contender, lambda sample: sample.seconds)
        return [min(others) / own for own, *others in zip(ours, *theirs, strict=True) if others]

    def _by_round(self, tool: str, of: Callable[[Sample], float]) -> list[float]:
        rounds = defaultdict(list)
        for sample in self._samples:
            if sample.tool == tool:
                rounds[sample.round].append(of(sample))
        return [mean(values) for values in rounds.values()]


def rows_of(samples: Iterable[Sample]) -> list[Row]:
    by_step = defaultdict(list)
    for sample in samples:
        by_step[sample.step.name].append(sample)
    return [
        Row(contender, of_step)
        for of_step in by_step.values()
        for contender in (Coffer.name, FreshCoffer.name, CofferClient.name)
        if any(sample.tool == contender for sample in of_step)
    ]
