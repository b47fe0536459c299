import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from pasa.server.network import rank_addresses
from pasa.store.database import open_database
from tests.support.servers import PASA, ProcessServer
from tests.support.waiting import cannot_run, until


def refusal(*flags):
    command = [*PASA, "serve", "--no-browser", "--port", "0", *map(str, flags)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    return line


def test_bare_pasa_serves_opens_a_browser_and_keeps_games_in_the_data_folder(tmp_path):
    if sys.platform != "linux":
        cannot_run("the data folder is redirected in Linux's way")
    opened = tmp_path / "opened"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.tmp && mv {opened}.tmp {opened}\n')
    browser.chmod(0o755)
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path), "BROWSER": str(browser)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PASA, "--port", "0"], env=environment, text=True, **pipes) as server:
        try:
            until(opened.exists, "opening the browser")
            url = opened.read_text().strip()
            assert url.startswith("http://127.0.0.1:")
            assert httpx.get(f"{url}/healthz", trust_env=False).status_code == 200
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
    assert (tmp_path / "pasa" / "pasa.db").stat().st_mode & 0o077 == 0


def test_a_busy_port(database):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal("--port", port, "--db", database)


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


def from_the_future(path):
    open_database(path).dispose()
    run_sql(path, "UPDATE alembic_version SET version_num = 'pasa_9999'")


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: path.write_text("A letter, and no database. " * 20), "not a database"),
        (lambda path: run_sql(path, "CREATE TABLE recipes (name)"), "another program's"),
        (from_the_future, "newer pasa"),
    ],
    ids=["text", "foreign", "newer"],
)
def test_an_unusable_database_is_refused_and_untouched(database, make, words):
    make(database)
    before = database.read_bytes()
    assert words in refusal("--db", database)
    assert database.read_bytes() == before
    assert list(database.parent.iterdir()) == [database]


def test_other_bad_flags(tmp_path, database):
    assert "a folder" in refusal("--db", tmp_path)
    assert "hunter2" not in refusal("--db", "mysql://me:hunter2@localhost/games")
    assert "--public-url" in refusal("--db", database, "--public-url", "example.org")
    assert "proxy" in refusal("--db", database, "--trusted-proxy", "proxy")


def test_lan_prints_an_address_and_a_qr_code(database, cleanup):
    server = cleanup(ProcessServer(database, "--lan"))
    if "no network address" in server.output:
        cannot_run("this machine has no network interface")
    phones_link = server.output.split("same network, open ")[1].split()[0]
    assert "127.0.0.1" not in phones_link
    assert server.output.count("█") > 100
    table = server.table(wait=True)
    assert f"{phones_link}/t/{table.id}" in server.http.get(f"/t/{table.id}").text


def test_the_wifi_address_comes_before_those_of_containers():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "169.254.3.3"),
        ("wlan0", "10.0.0.7"),
    ]
    assert rank_addresses(interfaces) == ["10.0.0.7", "172.17.0.1"]
