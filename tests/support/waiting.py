import time


def eventually(check, timeout=20):
    """Returns the first true result of `check`."""
    began = time.monotonic()
    deadline = began + timeout
    while not (result := check()):
        now = time.monotonic()
        assert now < deadline, f"still {result!r} after {timeout}s"
        # A slow check is repeated less often, so that it leaves CPU time for what it waits for.
        time.sleep(min(max(0.005, 3 * (now - began)), 0.1))
        began = time.monotonic()
    return result
