"""What `pasa simulate` and `pasa analyse` have in common."""

import sys
from pathlib import Path

from pasa.cli.shared import refuse


def check_picture(flag: str, path: Path | None) -> None:
    if path and (path.suffix.lower() != ".svg" or not path.parent.is_dir()):
        refuse(f"{flag} takes the name of an .svg file, in a folder that exists")


def warn(reason: str) -> None:
    print(f"pasa: warning: {reason}", file=sys.stderr)
