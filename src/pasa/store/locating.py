"""The database that `--db` names."""

import re
from pathlib import Path

import platformdirs

from pasa.store.database import Database
from pasa.store.errors import StoreError
from pasa.store.sqlite import SqliteFile

SQLITE_PREFIX = "sqlite:///"
POSTGRES_PREFIXES = ("postgresql://", "postgres://")
# Without a scheme, or in PostgreSQL's other notation: it would become a file named by a password.
CONNECTION = re.compile(r"^\w{2,}:.*@|(^|\s)(host|dbname|user|password|service)\s*=")


def locate(file_or_url: str | Path | None) -> Database:
    """By default, a file in the user's data folder."""
    if file_or_url is None:
        return SqliteFile(platformdirs.user_data_path("pasa", appauthor=False) / "pasa.db")
    name = str(file_or_url).removeprefix(SQLITE_PREFIX)
    if name.startswith(POSTGRES_PREFIXES):
        try:
            from pasa.store.postgres import Postgres
        except ImportError:
            raise StoreError(
                'PostgreSQL needs the postgres extra: pip install ".[postgres]" in pasa\'s folder'
            ) from None
        return Postgres(name)
    if ":/" in name[2:] or CONNECTION.search(name) or name in ("", ":memory:"):
        # The URL is not repeated: it may hold a password.
        raise StoreError("the database must be a file's path, sqlite:///PATH or postgresql://...")
    return SqliteFile(Path(name).expanduser())
