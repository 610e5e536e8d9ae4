"""Sharing out Discord's global request limit, so that boards never queue behind decoration."""

import asyncio
import heapq
from enum import IntEnum
from itertools import count

from bot.tables.clock import Clock

_BURST_SECONDS = 0.05  # a burst comes on top of a second's requests, so keep it small


class Priority(IntEnum):
    BOARD = 0
    NOTICE = 1  # DMs and pings
    RESUME = 2  # boards that nobody has touched since a restart
    TIDY = 3
    REACTION = 4


class Budget:
    def __init__(self, clock: Clock, per_second: float) -> None:
        self._clock = clock
        self._per_second = per_second
        self._most = max(per_second * _BURST_SECONDS, 1)
        self._tokens = self._most
        self._counted_at = 0.0
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._arrivals = count()

    async def spend(self, priority: Priority) -> None:
        """Wait until one request may be made."""
        if not self._waiting and self._take():
            return
        turn = asyncio.get_running_loop().create_future()
        if not self._waiting:
            self._clock.after(1 / self._per_second, self._serve)
        heapq.heappush(self._waiting, (priority, next(self._arrivals), turn))
        await turn

    def _take(self) -> bool:
        now = self._clock.now()
        self._tokens = min(self._tokens + max(now - self._counted_at, 0) * self._per_second, self._most)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def _serve(self) -> None:
        while self._waiting and self._take():
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(None)
        if self._waiting:
            self._clock.after(1 / self._per_second, self._serve)
