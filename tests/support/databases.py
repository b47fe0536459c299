"""Looking into either kind of database, behind the server's back."""

from contextlib import contextmanager

import sqlalchemy as sa

from pasa.store.locating import locate


@contextmanager
def connected(database):
    engine = locate(database).open()
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def sql(database, statement, **values):
    with connected(database) as connection:
        result = connection.execute(sa.text(statement), values)
        return list(result.scalars()) if result.returns_rows else None


def actions_stored(database, table):
    query = "SELECT count(*) FROM entries WHERE kind = 'action' AND table_id = :id"
    return sql(database, query, id=table.id)[0]
