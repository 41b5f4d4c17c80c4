"""Made-up files. The same sizes give the same bytes, but for the image's times and ids."""

import random
import time
from pathlib import Path

from bench.report import MB
from support.processes import output_of, program

FILES_IN_A_FOLDER = 500
LINES_A_SECOND = 200


def write_random(folder: Path, size: int) -> None:
    generator = random.Random(1)
    for number, start in enumerate(range(0, size, 20 * MB)):
        (folder / f"{number:04}.bin").write_bytes(generator.randbytes(min(20 * MB, size - start)))


def write_log(folder: Path, size: int) -> None:
    """A web server's access log, in which a few visitors and pages make most of the lines."""
    generator = random.Random(2)

    def word() -> str:
        return "".join(generator.choices("etaoinshrdlcumpg", k=generator.randint(4, 9)))

    agents = [f"Mozilla/5.0 ({word()}; {word()}) {word()}/{generator.randrange(140)}.0" for _ in range(60)]
    visitors = [(".".join(map(str, [10, *generator.randbytes(3)])), generator.choice(agents)) for _ in range(50_000)]
    pages = [f"/{word()}/{word()}" for _ in range(20_000)]
    draw = generator.random
    with (folder / "access.log").open("w") as log:
        second = 1_750_000_000
        while log.tell() < size:
            second += 1
            stamp = time.strftime("%d/%b/%Y:%H:%M:%S +0000", time.gmtime(second))
            for _ in range(LINES_A_SECOND):
                address, agent = visitors[int(draw() ** 3 * len(visitors))]
                request = f"GET {pages[int(draw() ** 4 * len(pages))]}?id={int(draw() * 1e6)} HTTP/1.1"
                status = 200 if draw() < 0.95 else 404
                log.write(f'{address} - - [{stamp}] "{request}" {status} {int(draw() ** 2 * 9e4)} "-" "{agent}"\n')


def write_small(folder: Path, count: int, text: Path) -> None:
    """Of 100 to 2,000 bytes, each another piece of the text."""
    generator = random.Random(3)
    with text.open("rb") as source:
        for number in range(count):
            parent = folder / f"{number // FILES_IN_A_FOLDER:04}"
            if number % FILES_IN_A_FOLDER == 0:
                parent.mkdir()
            (parent / f"{generator.getrandbits(48):012x}.txt").write_bytes(source.read(generator.randint(100, 2000)))


def write_image(folder: Path, tree: Path, size: int) -> None:
    """A real ext4 file system that holds the tree."""
    output_of(program("mkfs.ext4"), "-q", "-d", tree, folder / "disk.img", f"{size // 1024}k")


def change_in_place(image: Path, text: Path) -> None:
    """Overwrites 1% of it, in scattered runs of 64 KiB."""
    run_bytes = 64 << 10
    runs = image.stat().st_size // run_bytes
    with image.open("r+b") as target, text.open("rb") as source:
        for run in random.Random(4).sample(range(runs), runs // 100):
            target.seek(run * run_bytes)
            target.write(source.read(run_bytes))
