import time

PATIENCE = 30  # Seconds. Only a failing test waits this long.


def until(condition, what="the condition", timeout=PATIENCE):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.03)
    return value
