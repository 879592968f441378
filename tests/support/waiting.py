import time


def eventually(check, timeout=20):
    """Returns the first true result of `check`."""
    deadline = time.monotonic() + timeout
    while not (result := check()):
        assert time.monotonic() < deadline, f"still {result!r} after {timeout}s"
        time.sleep(0.01)
    return result
