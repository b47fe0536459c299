"""When each table is due, so that any server can play its bots and timer; and who is where."""

import sqlalchemy as sa
from alembic import op

revision = "pasa_0002"
down_revision = "pasa_0001"


def upgrade() -> None:
    op.add_column("tables", sa.Column("due", sa.Double))
    op.execute("UPDATE tables SET due = 0 WHERE timed")
    op.create_index("ix_tables_due", "tables", ["due"])
    op.drop_index("ix_tables_timed")
    op.drop_column("tables", "timed")
    op.create_table(
        "servers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("alive_at", sa.Double, nullable=False),
    )
    op.create_table(
        "presences",
        sa.Column("table_id", sa.Text, primary_key=True),
        sa.Column("server_id", sa.Text, primary_key=True),
        sa.Column("people", sa.JSON, nullable=False),
    )
