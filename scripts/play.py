"""Install what is needed, start the server and open the game. Flags go to `pasa serve`."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, prepare

if __name__ == "__main__":
    prepare()
    command = [PYTHON, "-m", "pasa", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C reaches the server directly, and this waits for it.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
