"""The CPU that one move costs, beside other bots."""

from contextlib import AsyncExitStack
from random import Random
from statistics import median

from benchmarks import seeding
from benchmarks.measuring import cpu_seconds, until_quiet
from tests.rig.process import open_rig, until

TABLES = 100
ROUNDS = 10  # each moves every table twice; the first only warms caches


class Subject:
    def __init__(self, rig, process, moves):
        self.rig, self.process, self.moves = rig, process, moves
        self.milliseconds, self.calls = [], []

    async def measure(self):
        cpu, calls, made = cpu_seconds(self.process), self.rig.rest.calls.total(), 0
        for move in self.moves * 2:
            if click := await move():
                assert click.took is not None and click.reply is None, "the move did not count"
                made += 1
        self.milliseconds.append((cpu_seconds(self.process) - cpu) * 1000 / made)
        self.calls.append((self.rig.rest.calls.total() - calls) / made)

    @property
    def typical(self):
        return median(self.milliseconds[1:])

    def __str__(self):
        times, calls = self.milliseconds[1:], self.calls[1:]
        return (
            f"{self.typical:.1f} ms ({min(times):.1f} to {max(times):.1f}), "
            f"{sum(calls) / len(calls):.2f} calls"
        )


async def flipping(rig):
    crowd = await seeding.open_tables(rig, TABLES, most_flips=0)
    process = await rig.start()
    await until(lambda: all(players.board for players in crowd))
    await until_quiet(rig)

    def move_of(players):
        async def move():
            return await players.flip() if "▶" in players.board.text else None

        return move

    return Subject(rig, process, [move_of(players) for players in crowd])


async def _peer(rig, command):
    channels, chance = [rig.discord.add_channel(number // 5) for number in range(TABLES)], Random(1)
    process = await rig.start(module="benchmarks.peers")
    for channel in channels:
        await rig.discord.slash(channel, 7, command).wait()
    await until_quiet(rig)

    def move_of(channel):
        def move():
            [board] = rig.discord.channels[channel].values()
            return rig.discord.click(board, 7, chance.choice(board.parts(2))["custom_id"]).wait()

        return move

    return Subject(rig, process, [move_of(channel) for channel in channels])


async def compare(folder, makers):
    """Take turns round by round, so that a noisy minute falls on every subject alike."""
    async with AsyncExitStack() as stack:
        subjects = {}
        for number, (name, make) in enumerate(makers.items()):
            (folder / str(number)).mkdir()
            subjects[name] = await make(
                await stack.enter_async_context(open_rig(folder / str(number), global_limit=None))
            )
        for _ in range(ROUNDS):
            for subject in subjects.values():
                await subject.measure()
    for name, subject in subjects.items():
        print(f"{name}: {subject}")
    return [subject.typical for subject in subjects.values()]


async def cpu(folder):
    """CPU and calls to Discord for one move by button"""
    makers = {
        "Blindcard flip, saved and with its picture": flipping,
        "discord-games 2048 with its picture": lambda rig: _peer(rig, "picture"),
        "Bare handler that edits 16 buttons": lambda rig: _peer(rig, "bare"),
    }
    ours, peer, _ = await compare(folder, makers)
    print(f"Blindcard costs {ours / peer:.0%} of the picture peer")
