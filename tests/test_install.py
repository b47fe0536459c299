"""A wheel, and an install from git, each give a working `pasa` outside the checkout."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

from tests.support.servers import ProcessServer
from tests.support.waiting import cannot_run

ROOT = Path(__file__).parent.parent


def test_a_wheel_and_an_install_from_git(tmp_path, monkeypatch):
    if not (ROOT / ".git").exists():
        cannot_run("this is not a git checkout")
    monkeypatch.chdir(tmp_path)
    build = [sys.executable, "-m", "build", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "fresh")
    scripts = tmp_path / "fresh" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "fresh", "install", "--no-compile"]
    from_git = ["--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"]
    for source in ([wheel], from_git):
        installed = subprocess.run([*pip, *source], capture_output=True, text=True)
        assert installed.returncode == 0, installed.stderr
        question = b'{"game": "snakes", "play": ["1", "2"]}'
        reply = subprocess.check_output([scripts / "pasa", "referee"], input=question)
        assert json.loads(reply)["turn"] == "green"
        server = ProcessServer(tmp_path / "games.db", program=[scripts / "pasa"])
        try:
            table = server.table(seats={"red": "easy", "blue": "random"}, preset="quick")
            table.wait_for(phase="over")
            assert "/js/table/board.js" in server.http.get(f"/t/{table.id}").text
        finally:
            server.stop()
