"""Runs one server for the JUnit tests until its input ends: `python -m support.stores NAME`.

Each line of input names a bucket, or is empty for the ordinary one. The answer is a fresh store, as one line of JSON.
"""

import json
import sys

from support.stores import SERVERS

with SERVERS[sys.argv[1]]() as server:
    for line in sys.stdin:
        store = server.fresh(line.strip() or "plain")
        print(json.dumps(store.options() | {"folder": store.folder}, default=str), flush=True)
