"""Killing the server at random while tables play: `python -m tests.support.crashes 200`."""

import random
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx
from websockets.exceptions import WebSocketException

from pasa import referee
from pasa.table.verify import verify
from tests.support.servers import ProcessServer, Seat
from tests.support.sockets import listening
from tests.support.waiting import until

TABLES_AT_ONCE = 4
LINE_FAILURES = (httpx.TransportError, WebSocketException, OSError, EOFError)


@dataclass
class Evidence:
    """What one table's clients were told, by ply."""

    seat: Seat
    acknowledged: dict = field(default_factory=dict)
    shown: dict = field(default_factory=dict)

    def saw(self, ply, action):
        assert self.shown.setdefault(ply, action) == action, f"ply {ply} changed"

    def play(self):
        """Until the game is over, or the line fails."""
        with listening(self.seat) as line:
            while (seen := self.seat.get())["state"]["phase"] != "over":
                state, played = seen["state"], seen["record"]["play"]
                for ply, action in enumerate(played):
                    self.saw(ply, action)
                action = random.choice(state["legal"]) if state["phase"] == "move" else "roll"
                if self.seat.act(action, len(played)).status_code == 200:
                    self.acknowledged[len(played)] = action
                    self._listen(line, len(played))

    def _listen(self, line, ply):
        def note(update):
            if (step := update.get("step")) and (faces := step["events"][0].get("faces")):
                self.saw(step["ply"], ",".join(map(str, faces)))
            return step and step["ply"] >= ply

        line.next("update", note)

    def check(self):
        if self.seat.state["phase"] != "over":
            self.seat.post("give-up")
        seen = self.seat.get()
        played = seen["record"]["play"]
        assert all(played[ply] == action for ply, action in self.shown.items())
        for ply, action in self.acknowledged.items():
            assert played[ply] == action or (action == "roll" and played[ply][0].isdigit())
        assert referee.answer(seen["record"]) == seen["state"]
        assert verify(self.seat.get("/record")).fault is None


def crash_repeatedly(server, kills, progress=lambda done: None):
    """Returns the evidence of every table, checked."""
    tables, done = [], threading.Event()

    def keep_playing(number):
        evidence = None
        while not done.is_set():
            with suppress(*LINE_FAILURES):
                if evidence is None:
                    game = ("ludo", "snakes")[number % 2]
                    evidence = Evidence(
                        server.table(game, {"red": "here", "green": "here", "blue": "easy"})
                    )
                    tables.append(evidence)
                evidence.play()
                evidence = None
            done.wait(0.1)

    def acknowledged():
        return sum(len(table.acknowledged) for table in tables)

    rng = random.Random(kills)
    with ThreadPoolExecutor(TABLES_AT_ONCE) as pool:
        players = [pool.submit(keep_playing, number) for number in range(TABLES_AT_ONCE)]
        try:
            for kill in range(kills):
                target = acknowledged() + rng.randint(1, 60)
                until(lambda target=target: acknowledged() >= target, "play after a restart")
                time.sleep(rng.random() / 50)  # so that the kill falls anywhere within an action
                server.kill()
                progress(kill + 1)
                if kill == kills - 1:
                    done.set()
                server.start()
        finally:
            done.set()
        for player in players:
            player.result()
    for table in tables:
        table.check()
    return tables


def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        server = ProcessServer(Path(folder, "pasa.db"))
        try:
            tables = crash_repeatedly(
                server, kills, lambda n: print(f"\r{n}/{kills}", end="", flush=True)
            )
        finally:
            server.stop()
    acknowledged = sum(len(table.acknowledged) for table in tables)
    shown = sum(len(table.shown) for table in tables)
    print(f"\n{len(tables)} tables, {acknowledged} actions acknowledged, {shown} seen: all kept")


if __name__ == "__main__":
    main(int(sys.argv[1]))
