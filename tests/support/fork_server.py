"""A Python that has imported the libraries, and forks a child for each command that it is sent.

Importing is most of a server's start, and the tests start hundreds. Nothing here reads the settings
or makes an event loop, so each child does that for itself. Unlike a child of `multiprocessing`, it
ends as any program does, with its `atexit` handlers.
"""

import gc
import json
import os
import runpy
import sys
from importlib import import_module
from importlib.util import find_spec

PRELOADED = """
    channels.generic.websocket channels_redis.pubsub daphne.http_protocol daphne.ws_protocol environ
    psycopg psycopg_pool segno twisted.internet.asyncioreactor twisted.internet.endpoints
    django.contrib.admin django.core.handlers.asgi django.core.management.commands.migrate
    django.db.backends.sqlite3.base django.templatetags.i18n django.views.i18n
    game.boards.drawing.art game.boards.jumps game.core.tactics.solution game.questions.reading
"""


def fork_on_request():
    """Answer each line until the input ends. This returns a request only in the child."""
    for line in sys.stdin:
        request = json.loads(line)
        if "poll" in request:
            has_ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if has_ended else None
        elif not (answer := os.fork()):
            return request
        print(json.dumps(answer), flush=True)
    sys.exit()


def become(arguments, environment, stdout, stderr):
    """Do as `python` would with these arguments."""
    for descriptor, path in enumerate((os.devnull, stdout, stderr)):
        opened = os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT)
        os.dup2(opened, descriptor)
        os.close(opened)
    os.environ.clear()
    os.environ.update(environment)
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    elif arguments[0] == "-c":
        sys.argv = ["-c", *arguments[2:]]
        exec(arguments[1], {})
    else:
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    for name in PRELOADED.split():
        if find_spec(name.partition(".")[0]):  # PostgreSQL's and Redis's libraries are optional.
            import_module(name)
    gc.freeze()
    become(**fork_on_request())
