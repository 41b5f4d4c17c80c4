"""The shop's nightly rows again, as MariaDB dumps them."""

import itertools
import subprocess
from collections.abc import Sequence
from pathlib import Path

from support.databases import mariadb

# MyISAM loads several times faster than InnoDB. With --order-by-primary, its dump has the rows in InnoDB's order.
_TABLES = """
DROP DATABASE IF EXISTS shop; CREATE DATABASE shop; USE shop; SET default_storage_engine = MyISAM;
CREATE TABLE customers (id INT PRIMARY KEY, public_id CHAR(36), full_name TEXT, email TEXT, street_address TEXT,
    credit DECIMAL(10, 2), last_visit DATETIME(6));
CREATE TABLE orders (id INT PRIMARY KEY, customer_id INT, state VARCHAR(16), amount DECIMAL(10, 2),
    placed_at DATETIME(6), remark VARCHAR(200));
CREATE TABLE order_items (order_id INT, item INT, product_id INT, quantity INT, unit_price DECIMAL(8, 2),
    PRIMARY KEY (order_id, item));
CREATE TABLE events (id INT PRIMARY KEY, happened_at DATETIME(6), details VARCHAR(300));
"""


def write_dumps(folder: Path, postgres_dumps: Sequence[Path]) -> None:
    with mariadb() as database:
        for night in postgres_dumps:
            database.sql(_TABLES)
            with night.open("rb") as lines:
                for line in lines:
                    if line.startswith(b"COPY public."):
                        table = line.split()[1].removeprefix(b"public.").decode()
                        load = f"LOAD DATA LOCAL INFILE '/dev/stdin' INTO TABLE shop.{table}"
                        rows = b"".join(itertools.takewhile(lambda row: row != b"\\.\n", lines))
                        subprocess.run(
                            database.command("mariadb", "--local-infile", "-e", load), input=rows, check=True
                        )
            dump = database.command(
                "mariadb-dump", "--order-by-primary", f"--result-file={folder / night.name}", "shop"
            )
            subprocess.run(dump, check=True)
