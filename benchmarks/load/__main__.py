"""The server under load, beside boardgame.io: `python -m benchmarks.load [PART]...`.

It needs the `bench` extra and Node, and a system on which all of 127.0.0.0/8 is loopback.
"""

import argparse
import gc
import itertools
import resource
import statistics
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import uvloop

from benchmarks.load.clients import Http
from benchmarks.load.servers import multiply_games, pasa_server, peer_server
from benchmarks.load.tables import PasaTable, PeerTable
from benchmarks.load.workloads import Result, finished_game, heavy_work, play

FLAT_OUT_TABLES = 200
STORED_GAMES = 100_000
INTERVAL = 2
UNLIMITED = ("--rate-limit", "off")


class Bench:
    def __init__(self, folder: Path, seconds: float, postgres: str | None) -> None:
        self._files = (folder / f"{number}.db" for number in itertools.count())
        self._seconds, self._postgres = seconds, postgres

    def flat_out(self) -> None:
        self._peer("flat out", FLAT_OUT_TABLES, 0)
        self._pasa("flat out, dice race", FLAT_OUT_TABLES, 0, game="snakes")
        self._pasa("flat out, Ludo", FLAT_OUT_TABLES, 0)
        self._pasa("flat out, Ludo, by POST", FLAT_OUT_TABLES, 0, by_post=True)

    def paced(self) -> None:
        self._peer("1,000 tables", 1000, INTERVAL)
        for count in (100, 300, 1000):
            self._pasa(f"{count:,} tables", count, INTERVAL)

    def busy(self) -> None:
        done = Counter[str]()
        self._pasa(
            "1,000 tables, heavy work beside", 1000, INTERVAL, beside=partial(heavy_work, done=done)
        )
        print(f"Done beside them: {dict(done)}")

    def stored(self) -> None:
        empty, full = next(self._files), next(self._files)
        with pasa_server(full) as server:
            uvloop.run(finished_game(Http(server.port), "snakes", "easy"))
        multiply_games(full, STORED_GAMES)
        for title, database in (
            ("no games stored", empty),
            (f"{STORED_GAMES:,} games stored", full),
        ):
            starts = []
            for _ in range(5):
                with pasa_server(database) as server:
                    starts.append(server.start_seconds)
            size = database.stat().st_size / 2**20
            print(f"{title}: {size:,.0f} MiB, ready in {statistics.median(starts):.2f} s")
            self._pasa(f"300 tables, {title}", 300, INTERVAL, database=database)

    def postgres(self) -> None:
        if not self._postgres:
            print("Skipped PostgreSQL: give --postgres with the URL of a scratch database.")
            return
        for servers in (1, 2):
            shared = {"database": self._postgres, "servers": servers}
            self._pasa(f"PostgreSQL, {servers} servers, flat out", FLAT_OUT_TABLES, 0, **shared)
            self._pasa(f"PostgreSQL, {servers} servers, 1,000 tables", 1000, INTERVAL, **shared)

    def _peer(self, title: str, count: int, interval: float) -> None:
        with peer_server() as server:
            work = play([server], lambda _: PeerTable(server.port), count, interval, self._seconds)
            _report(f"boardgame.io, {title}", uvloop.run(work))

    def _pasa(
        self,
        title: str,
        count: int,
        interval: float,
        *,
        game: str = "ludo",
        by_post: bool = False,
        database: Any = None,
        servers: int = 1,
        beside: Callable[[int], Awaitable[None]] | None = None,
    ) -> None:
        start = partial(
            pasa_server, database or next(self._files), *(() if interval else UNLIMITED)
        )
        with ExitStack() as stack:
            running = [stack.enter_context(start()) for _ in range(servers)]
            ports = [server.port for server in running]
            new_table = partial(PasaTable, ports, game=game, by_post=by_post)
            aside = beside and partial(beside, ports[0])
            _report(
                f"pasa, {title}",
                uvloop.run(play(running, new_table, count, interval, self._seconds, aside)),
            )


def _report(title: str, result: Result) -> None:
    workers = f" + {result.workers_mebibytes:.0f}" if result.workers_mebibytes else ""
    print(
        f"| {title} | {result.per_second:,.0f} | {result.p50:.1f} | {result.p99:.1f} "
        f"| {result.cpu_ms:.2f} | {result.mebibytes:.0f}{workers} |",
        flush=True,
    )
    gc.collect()


def main() -> None:
    parts = [name for name in vars(Bench) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--seconds", type=float, default=20, help="for each line")
    parser.add_argument("--postgres", metavar="URL")
    wish = parser.parse_args()
    if unknown := set(wish.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # its pauses would be counted against the servers
    print("| | Actions a second | p50 ms | p99 ms | CPU ms an action | MiB + workers |")
    # Not in the system's folder for temporary files, which may be memory and not a disk.
    with tempfile.TemporaryDirectory(dir=".") as folder:
        bench = Bench(Path(folder), wish.seconds, wish.postgres)
        for part in wish.parts or parts:
            getattr(bench, part)()


main()
