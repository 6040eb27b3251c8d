"""Run a program until this one's standard input closes.

The system closes that pipe however Abilgen ends, even if it is killed.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Thread

_GRACE_SECONDS = 2


def main() -> None:
    program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)

    def stop_when_abilgen_does() -> None:
        os.read(sys.stdin.fileno(), 1)
        program.terminate()

        with suppress(subprocess.TimeoutExpired):
            program.wait(_GRACE_SECONDS)

        program.kill()

    signal.signal(signal.SIGTERM, lambda *_: program.kill())
    Thread(target=stop_when_abilgen_does, daemon=True).start()
    program.wait()


if __name__ == "__main__":
    main()
