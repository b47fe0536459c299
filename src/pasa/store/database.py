"""Finding, opening, migrating and copying the SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from pasa.store.entry import StoreError

LOCK_WAIT_SECONDS = 3
REVISION_PREFIX = "pasa_"
URL_PREFIX = "sqlite:///"

PRAGMAS = (
    "synchronous = FULL",  # in WAL mode anything less can lose a commit in a power cut
    "fullfsync = ON",  # macOS needs this for the same reason
    "foreign_keys = ON",
    "secure_delete = ON",  # deleted names and chat leave no trace in the file
)


def locate(file_or_url: str | None) -> Path:
    """The file that `--db` names; by default, one in the user's data folder."""
    if file_or_url is None:
        return platformdirs.user_data_path("pasa", appauthor=False) / "pasa.db"
    name = file_or_url.removeprefix(URL_PREFIX)
    if "://" in name or name in ("", ":memory:"):
        # The URL is not repeated: it may hold a password.
        raise StoreError("the database must be a file's path, or sqlite:///PATH")
    return Path(name).expanduser()


@contextmanager
def reporting(path: Path) -> Iterator[None]:
    """Turn any failure of the database into one line that names the file and the cause."""
    try:
        yield
    except (sa.exc.SQLAlchemyError, sqlite3.Error, OSError) as error:
        cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
        raise StoreError(f"cannot use the database {path}: {cause}") from error


def open_database(path: Path) -> sa.Engine:
    """Open the file, made or brought up to date if need be. One that is not ours is untouched."""
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": LOCK_WAIT_SECONDS},
        hide_parameters=True,  # they hold names, chat and dice secrets
    )
    sa.event.listen(engine, "connect", _configure)
    try:
        with reporting(path):
            _make_private_file(path)
            _migrate(engine, path)
    except StoreError:
        engine.dispose()
        raise
    return engine


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy, also while a server is writing."""
    require_existing(path)
    with reporting(copy):
        if copy.exists():
            raise StoreError(f"{copy} already exists; choose a new name for the backup")
        _make_private_file(copy)
    try:
        with reporting(path), closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS)) as source:
            source.execute("VACUUM INTO ?", [str(copy)])
    except StoreError:
        copy.unlink()
        raise


def require_existing(path: Path) -> None:
    if not path.is_file():
        raise StoreError(f"there is no database at {path}")


def _make_private_file(path: Path) -> None:
    # The secrets of running games are in it, so other users of the machine may not read it.
    if path.is_dir():
        raise StoreError(f"cannot use the database {path}: it is a folder, not a file")
    if path.parent.is_file():
        raise StoreError(f"cannot use the database {path}: {path.parent} is a file, not a folder")
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


def _configure(connection: sqlite3.Connection, _record: Any) -> None:
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _migrate(engine: sa.Engine, path: Path) -> None:
    config = Config()
    config.set_main_option("script_location", "pasa.store:migrations")
    revisions = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with engine.connect() as connection:
        stamped = MigrationContext.configure(connection).get_current_heads()
        if not (stamped and revisions.issuperset(stamped)):
            if any(revision.startswith(REVISION_PREFIX) for revision in stamped):
                raise StoreError(f"{path} was written by a newer pasa; upgrade pasa to open it")
            if sa.inspect(connection).get_table_names():
                raise StoreError(f"{path} is another program's database, not pasa's")
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        # sqlite3 opens no transaction for DDL by itself, and a half-made schema is no use.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        # A write, so that a read-only file is refused now and not at the first roll.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        connection.commit()
