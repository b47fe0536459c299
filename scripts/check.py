"""Install what is needed, then run the linters, the type checkers and the tests.

Arguments go to pytest; `--all` adds the slow tests. What cannot be had is skipped with the
reason, but in CI that fails.
"""

import os
import shutil
import subprocess
import sys

from environment import PROGRAMS, PYTHON, ROOT, prepare

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PYTHON_CHECKS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("mypy",),
    ("lint-imports",),
)
PAGE_CHECKS = (("biome", "ci", "--error-on-warnings"), ("tsc",))
# Most tests wait on a browser or a server, so there are more workers than cores.
PYTEST = ("-m", "pytest", "-q", "--numprocesses", "3", "--dist", "loadgroup")


def passes(*command: str) -> bool:
    print(f"\n== {' '.join(command).replace(f'{PROGRAMS}{os.sep}', '')}", flush=True)
    return subprocess.call(command, cwd=ROOT) == 0


def page_code_passes() -> bool:
    npm = shutil.which("npm")
    if not npm:
        print("\nSkipped Biome and tsc: they need Node, and npm is not on the PATH.")
        return not os.environ.get("CI")
    if not passes(npm, "install", "--no-audit", "--no-fund"):
        return False
    results = [passes(npm, "exec", "--no", "--", *check) for check in PAGE_CHECKS]
    return all(results)


def main() -> None:
    prepare("[dev]")
    if not any(map(shutil.which, CHROMIUM_NAMES)):
        # If this fails, the tests that need a browser say so themselves.
        passes(PYTHON, "-m", "playwright", "install", "chromium", "--no-shell")
    results = {" ".join(c): passes(str(PROGRAMS / c[0]), *c[1:]) for c in PYTHON_CHECKS}
    results["the page's code"] = page_code_passes()
    results["pytest"] = passes(PYTHON, *PYTEST, *sys.argv[1:])
    if failed := [name for name, passed in results.items() if not passed]:
        sys.exit(f"\nFailed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
