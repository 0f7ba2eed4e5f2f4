import os
import signal
import subprocess
from contextlib import contextmanager


@contextmanager
def running(command, log, **options):
    """A program in a process group of its own, so that its many children end with it."""
    with log.open("w", encoding="utf-8") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
