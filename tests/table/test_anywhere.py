"""The table runs where nothing is installed: in a bare Python, and under Pyodide."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pasa
from pasa.table.verify import verify
from tests.support.waiting import cannot_run

ROOT = Path(__file__).parents[2]

GAMES = """
import json, sys
sys.path[:0] = [f"{root}/src", root]
from pasa.lab.review import ludo
from tests.support.tables import new_table, play_out

host = new_table("ludo", {"red": "here", "yellow": "expert"}, preset="quick")
child = new_table("snakes", {"red": "here", "blue": "easy"})
for person in (host, child):
    play_out(person)
    assert "<svg" in person.ask("scene")["svg"]
    assert len(person.ask("history")["updates"]) == len(person.game.log) - 1
record = host.ask("review")["record"]
judged = [each for part in range(ludo.PARTS) for each in ludo.judge_part(record, part)]
print(json.dumps({
    "platform": sys.platform,
    "records": [host.ask("record"), child.ask("record")],
    "review": ludo.summarise(record, judged),
}))
"""

UNDER_PYODIDE = """
import { loadPyodide } from "pyodide";
const python = await loadPyodide();
python.mountNodeFS("/pasa", process.cwd());
python.runPython("import sys; sys.dont_write_bytecode = True; root = '/pasa'");
python.runPython(process.argv[1]);
"""


def bare_python():
    return [sys.executable, "-I", "-S", "-c", f"root = '.'\n{GAMES}"], sys.platform


def pyodide():
    node = shutil.which("node")
    if not (node and (ROOT / "node_modules" / "pyodide").exists()):
        cannot_run("Pyodide needs Node, and `npm install`")
    return [node, "--input-type=module", "--eval", UNDER_PYODIDE, GAMES], "emscripten"


@pytest.mark.parametrize("home", [bare_python, pytest.param(pyodide, marks=pytest.mark.slow)])
def test_both_games_are_played_and_ludo_is_reviewed(home):
    command, platform = home()
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-2000:]
    outcome = json.loads(run.stdout)
    assert outcome["platform"] == platform
    for record in outcome["records"]:
        assert pasa.from_record(record).winners
        assert verify(record).fault is None
    assert outcome["records"][0]["bots"] == {"yellow": "expert"}
    assert outcome["review"]["reports"]["yellow"]["cost"] == 0
