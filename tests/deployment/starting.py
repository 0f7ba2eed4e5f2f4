from tests.support.server import is_listening
from tests.support.waiting import until


def refusal_to_start(server):
    """Start a server that must exit, and return the one line in which it says why."""
    logged = len(server.log) if server.process else 0
    server.launch()
    until(lambda: server.process.poll() is not None or is_listening(server.port), "an exit", 90)
    assert server.process.poll() == 1, server.log
    (line,) = server.log[logged:].splitlines()
    return line
