"""How much a phone may ask. docs/phones.md states these figures."""

import time

LARGEST_BODY = 16_384  # bytes; the longest line fits, however its letters are escaped
LONGEST_ID = 100
REPLIES_KEPT = 1000  # for each seat
MOST_CONNECTIONS = 200
MOST_STREAMS = 4  # for each address; browsers allow a host only six connections
MOST_REQUESTS_TO_HOST = 20
BURST, PER_SECOND = 300, 30  # requests to one address
SECONDS_FOR_A_SUM = 30
SECONDS_BETWEEN_PINGS = 5
SECONDS_UNTIL_OFFLINE = 20


class Allowance:
    """A token bucket."""

    def __init__(self) -> None:
        self._left, self._at = float(BURST), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left, self._at = min(BURST, self._left + (now - self._at) * PER_SECOND), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
