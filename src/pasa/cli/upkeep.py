"""`pasa backup` and `pasa prune`. Both work while the server runs."""

import asyncio
import time
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from pasa.cli.shared import Database, refusing
from pasa.store.entry import StoreError

DAY = 24 * 3600


def backup(
    file: Annotated[Path, typer.Argument(help="The copy to write; it must not exist yet.")],
    db: Database = None,
) -> None:
    """Copy all games to a file, which `pasa serve --db` opens.

    Example: pasa backup games-2027.db
    """
    from pasa.store.database import back_up, locate

    with refusing(StoreError):
        back_up(locate(db), file)
    print(f"Backed up to {file}")


def prune(
    older_than: Annotated[
        int, typer.Option(min=0, max=36500, metavar="DAYS", help="Days since anything happened.")
    ],
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Also games that are not over.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    db: Database = None,
) -> None:
    """Delete old finished games for good, with their names and chat.

    Example: pasa prune --older-than 365
    """
    from pasa.store.database import locate, require_existing
    from pasa.store.log import Store

    since = time.time() - older_than * DAY
    with refusing(StoreError):
        require_existing(path := locate(db))
        with closing(Store(path)) as store:
            count = asyncio.run(store.count_idle(since, unfinished_too=unfinished))
            if count and not yes:
                typer.confirm(f"Tables to delete for good: {count}. Go on?", abort=True)
            deleted = asyncio.run(store.delete_idle(since, unfinished_too=unfinished))
    print(f"Tables deleted: {deleted}")
