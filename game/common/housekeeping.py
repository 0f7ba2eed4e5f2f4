"""Jobs that a server repeats in the background, such as backing up. Commands run none of them.

An app adds its jobs from its `AppConfig.ready`. Every process of a cluster runs every job, so a
job must be safe to run twice at once, and to be killed at any point.
"""

import logging
import time
from collections.abc import Callable
from threading import Thread
from typing import Final

from django import db

from game.common.errors import first_line

logger = logging.getLogger(__name__)

Job = Callable[[], object]

_pauses: Final[dict[Job, float]] = {}


def add(job: Job, *, every_seconds: float) -> None:
    """Have a server run the job as it starts, and again that long after each run."""
    _pauses[job] = every_seconds


def start() -> None:
    """Each job gets a thread, so that a slow one delays no other."""
    for job, seconds in _pauses.items():
        Thread(target=repeat, args=[job, seconds], name=job.__name__, daemon=True).start()


def repeat(job: Job, seconds: float) -> None:
    while True:
        run(job)
        time.sleep(seconds)


def run(job: Job) -> None:
    """Run a job once on this thread, and log its failure."""
    try:
        job()
    except db.Error as error:
        logger.warning("The database is unavailable: %s", first_line(error))
    except Exception:
        logger.exception("The background job %s failed", job.__name__)
    finally:
        db.connection.close()
