"""Resident memory over a long run, at tables that finish a match with every deal and start another."""

import asyncio

from benchmarks.load import EVERY, loaded
from benchmarks.measuring import megabytes

ONE_DEAL_MATCHES = {"target": 3, "penalty": True}


async def _watch(load, every):
    playing, first = asyncio.create_task(load.run(3600, every)), load.stored_moves()
    for moves in range(0, 100_001, 10_000):
        while load.stored_moves() - first < moves:
            assert not playing.done(), playing.exception()
            await asyncio.sleep(2)
        [[finished]] = load.rig.sql("SELECT count(*) FROM tables WHERE status = 'finished'")
        print(f"after {moves} moves and {finished} matches: {megabytes(load.process):.1f} MB", flush=True)
    print(f"{load.peak_megabytes:.1f} MB at most")
    playing.cancel()


async def memory(folder):
    """memory at 1,000 tables over 100,000 moves"""
    async with loaded(folder, 1000, **ONE_DEAL_MATCHES) as load:
        await _watch(load, EVERY)


async def leaks(folder):
    """the same at 50 tables with no rate limits, where caches fill early and cannot hide a leak"""
    async with loaded(folder, 50, hurried=True, **ONE_DEAL_MATCHES) as load:
        await _watch(load, 0.5)
