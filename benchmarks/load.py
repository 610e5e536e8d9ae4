"""Many tables at once."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from itertools import count

from benchmarks import seeding
from benchmarks.measuring import cpu_seconds, megabytes, spread
from tests.rig.process import open_rig, until
from tests.rig.rest import BY_INTERACTION

LATENCY = 0.05
EVERY = 15


class Load:
    def __init__(self, rig, process, crowd):
        self.rig, self.process, self.crowd = rig, process, crowd
        self.sent, self.board_delays, self.peak_megabytes = [], [], 0
        self._moved_at = {}
        rig.discord.watchers.append(self._note_board)
        for players in crowd:
            players.on_sent = self.sent.append

    def stored_moves(self):
        return self.rig.sql("SELECT count(*) FROM moves")[0][0]

    def _note_board(self, message):
        step, since = self._moved_at.get(message.channel_id, (None, None))
        if since and "Answer" in message.labels and _step(message) != step:
            self.board_delays.append(message.at - since)
            del self._moved_at[message.channel_id]

    async def _play(self, players, first, every, end):
        for number in count():
            if (due := first + number * every) >= end:
                return
            await asyncio.sleep(due - time.monotonic())
            board = players.board
            if board and "▶" in board.text and players.flips < players.flips_a_deal:
                if not re.search(r"▶ \*\*P\d", board.text) or players.channel in self._moved_at:
                    continue  # a computer's turn, or the last flip has yet to show
                self._moved_at[players.channel] = _step(board), time.monotonic()
            if board or "Rematch" in players.messages[-1].labels:
                await players.move()

    async def run(self, seconds, every=EVERY):
        rest, start = self.rig.rest, time.monotonic()
        cpu, moves = cpu_seconds(self.process), self.stored_moves()
        rest.calls.clear()
        rest.refusals.clear()
        offsets = (start + every * number / len(self.crowd) for number in range(len(self.crowd)))
        playing = asyncio.gather(
            *(self._play(p, at, every, start + seconds) for p, at in zip(self.crowd, offsets, strict=True))
        )
        while not playing.done():
            self.peak_megabytes = max(self.peak_megabytes, megabytes(self.process))
            await asyncio.wait([playing], timeout=1)
        playing.result()
        took = time.monotonic() - start
        rates = ", ".join(
            f"{kind} {n / took:.1f}" for kind, n in rest.calls.most_common() if kind not in BY_INTERACTION
        )
        print(
            f"{len(self.crowd)} tables for {took:.0f} s: "
            f"{(self.stored_moves() - moves) / took:.0f} moves a second"
        )
        print(
            f"  CPU {(cpu_seconds(self.process) - cpu) / took:.0%} of a core, "
            f"memory {self.peak_megabytes:.0f} MB at most"
        )
        answered = [sent.took for sent in self.sent if sent.took is not None]
        print(
            f"  {len(self.sent)} interactions, {len(self.sent) - len(answered)} missed the limit; "
            f"{spread(answered)}"
        )
        print(f"  from a flip to its board: {spread(self.board_delays)}; {len(self._moved_at)} still waiting")
        print(f"  channel requests a second: {rates}; {rest.refusals[429]} answered 429", flush=True)


def _step(board):
    return board.parts(2)[0]["custom_id"].split(":")[2:4]


@asynccontextmanager
async def _loaded(folder, tables, computers=0, most_flips=seeding.FLIPS_A_DEAL):
    folder.mkdir(exist_ok=True)
    async with open_rig(folder, LATENCY, channel_limits=True) as rig:
        crowd = await seeding.open_tables(rig, tables, computers=computers, most_flips=most_flips)
        process = await rig.start(REVEAL_SECONDS=3)
        waiting = list(crowd)
        while waiting and not computers:
            await until(lambda: waiting[-1].board, 120)
            waiting.pop()
        await asyncio.sleep(3)
        yield Load(rig, process, crowd)
        assert "Traceback" not in process.log(), process.log()


async def buttons(folder):
    """1,000 tables moving by button every 15 s, with 50 ms of latency"""
    for name, most_flips in (("Mid-deal", 4), ("Whole deals", seeding.FLIPS_A_DEAL)):
        print(f"{name}, ", end="")
        async with _loaded(folder / str(most_flips), 1000, most_flips=most_flips) as load:
            await load.run(150)


async def ceiling(folder):
    """the same with more tables, to find what gives first"""
    for tables in (1500, 2000):
        async with _loaded(folder / str(tables), tables, most_flips=4) as load:
            await load.run(60)


async def channel(folder):
    """moves that spend the global limit, below it and above it"""
    for name, tables, computers in (
        ("reactions", 200, 0),
        ("reactions", 1000, 0),
        ("computers", 100, 3),
        ("computers", 400, 3),
    ):
        print(f"By {name}, ", end="")
        async with _loaded(folder / f"{name}{tables}", tables, computers, most_flips=4) as load:
            for players in load.crowd:
                players.way = "button" if computers else "reaction"
            await load.run(60, 5 if computers else EVERY)


async def memory(folder):
    """memory over 50,000 moves at 1,000 tables playing whole deals"""
    async with _loaded(folder, 1000) as load:
        playing, first = asyncio.create_task(load.run(3600)), load.stored_moves()
        for moves in range(0, 50_001, 10_000):
            while load.stored_moves() - first < moves:
                assert not playing.done(), playing.exception()
                await asyncio.sleep(2)
            print(f"after {moves} moves: {megabytes(load.process):.1f} MB", flush=True)
        playing.cancel()
