"""Bringing a table to each phase of either game."""

from tests.playing import (
    call,
    draw_all,
    flip,
    play_best_five,
    start_identity,
    start_peeker,
)

PHASES = ("lobby", "ready", "flipping", "challenge", "calling", "choosing")


async def reach(world, phase):
    """Bring a table to this phase. Returns a way to make the next move there."""
    if phase in ("lobby", "challenge"):
        await world.slash(world.alice, "identity start" if phase == "lobby" else "peeker")
        return lambda: world.press(world.bob, "Join" if phase == "lobby" else "Accept")
    if phase in ("ready", "flipping"):
        await start_identity(world, ready=phase == "flipping")
        return lambda: flip(world) if phase == "flipping" else world.press(world.alice, "Ready")
    await start_peeker(world)
    if phase == "calling":
        return lambda: call(world, hit=True)
    await draw_all(world, lambda number, card: True)
    return lambda: play_best_five(world, world.alice)


async def assert_plays_on(world, move):
    before = world.table, world.board.text
    await move()
    assert world.table != before[0]
    assert world.board.text != before[1]


def status(world):
    return world.sql("SELECT status, closure, pending FROM tables")
