"""Nightly pg_dump files of an invented shop. The rows are made up; how PostgreSQL moves and dumps them is real."""

import random
import subprocess
from pathlib import Path

from bench.report import MB, progress
from support.databases import postgres

CUSTOMERS = 500_000
ORDERS = 1_200_000
NIGHTLY_GROWTH = 0.005
VOCABULARY = 20_000


def write_dumps(folder: Path, nights: int, scale: float) -> list[Path]:
    generator = random.Random(1)
    customers, orders = round(CUSTOMERS * scale), round(ORDERS * scale)
    arrivals = round(orders * NIGHTLY_GROWTH)
    dumps = [folder / f"night-{night:02}.sql" for night in range(nights)]
    with postgres() as database:
        database.sql("postgres", "CREATE DATABASE shop")
        database.sql("shop", Path(__file__).with_suffix(".sql").read_text())
        database.sql("shop", "COPY simulation.words FROM STDIN;\n" + _vocabulary(generator))
        for night, dump in enumerate(dumps):
            work = f"open_shop({customers}, {orders})" if night == 0 else f"trade_for_a_day({arrivals})"
            # VACUUM frees the old rows' places, so that later rows land in the middle of the dump.
            script = f"SET search_path = public, simulation; SELECT setseed({generator.random()}); CALL {work}; VACUUM;"
            database.sql("shop", script)
            subprocess.run(database.command("pg_dump", "--schema=public", f"--file={dump}", "shop"), check=True)
            progress(f"wrote {dump}, {dump.stat().st_size / MB:.1f} MB")
    return dumps


def _vocabulary(generator: random.Random) -> str:
    words = ("".join(generator.choices("etaoinshrdlcumpg", k=generator.choice((6, 6, 7)))) for _ in range(VOCABULARY))
    return "".join(f"{rank}\t{word}\n" for rank, word in enumerate(words, start=1))
