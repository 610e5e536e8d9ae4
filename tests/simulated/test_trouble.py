"""Deletions, lost permissions, absent players and failing storage, in both games and every phase."""

import sqlite3
from contextlib import closing

import pytest

from bot.ui.delivery.board import MOST_DELETIONS
from bot.ui.throttle import BURST, COSTLY, PER_SECOND
from tests.playing import (
    answer,
    call,
    deal,
    draw_all,
    flip,
    get_ready,
    own_card,
    play_best_five,
    start_identity,
    start_peeker,
)
from tests.world import open_world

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


@pytest.mark.parametrize("phase", PHASES)
async def test_a_deleted_board_comes_back(world, phase):
    move = await reach(world, phase)
    labels = world.board.labels
    await world.wait(14)
    await world.moderator.delete(world.board.handle)
    await world.wait(14)  # the clock began again with the new board
    assert [message.labels for message in world.messages()] == [labels]
    board_id = world.board.id
    await world.restart(while_down=lambda: world.env.backend.delete_message(world.channel.id, board_id))
    assert [message.labels for message in world.messages()] == [labels]
    await assert_plays_on(world, move)


async def test_a_board_that_keeps_being_deleted_closes_its_table(world):
    await start_identity(world)
    for _ in range(MOST_DELETIONS):
        await world.moderator.delete(world.board.handle)
    assert status(world) == [("closed", "unreachable", 0)]


@pytest.mark.parametrize("offline", [False, True])
@pytest.mark.parametrize("what", ["channel", "thread", "server"])
@pytest.mark.parametrize("phase", ["lobby", "flipping", "calling"])
async def test_a_table_closes_when_its_home_goes(world, phase, what, offline):
    if what == "thread":
        await world.into_thread()
    await reach(world, phase)

    def remove():
        if what == "server":
            world.env.backend.remove_guild(world.guild.id)
        else:
            world.env.backend.delete_channel(world.channel.id)

    if offline:
        await world.restart(while_down=remove)
    else:
        remove()
        await world.env.settle()
    assert status(world) == [("closed", "unreachable", 0)]
    assert world.table is None


async def lock(world, is_locked):
    metadata = world.env.backend.get_channel(world.channel.id).thread_metadata
    metadata.locked = is_locked
    world.env.backend.edit_channel(world.channel.id, {"thread_metadata": metadata})
    await world.env.settle()


@pytest.mark.parametrize("phase", ["flipping", "calling"])
@pytest.mark.parametrize("bot_may_write", [True, False])
async def test_a_locked_thread_stops_the_clock_and_in_the_end_closes_the_table(world, phase, bot_may_write):
    await world.into_thread()
    move = await reach(world, phase)
    table = world.table
    if not bot_may_write:
        path = f"/channels/{world.channel.id}/messages*"
        world.env.inject_error("*", path, status=403, code=160005, times=None)
    await lock(world, True)
    await world.wait(600)
    assert world.table == table
    assert "thread is locked" in (world.board if bot_may_write else world.dms(world.alice)[-1]).text
    world.env.backend.faults.clear()
    await lock(world, False)
    await assert_plays_on(world, move)
    await lock(world, True)
    await world.wait(3000)
    assert status(world) == [("closed", "unreachable", 0)]
    assert "has closed" in world.dms(world.bob)[-1].text


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_pause_costs_a_daily_turn_none_of_its_time(world, restarts):
    await world.into_thread()
    await start_peeker(world, pace="daily")
    await lock(world, True)
    await world.wait(25 * 3600)
    if restarts:
        await world.restart()
    await lock(world, False)
    await world.wait(23 * 3600)
    assert world.table.state.draws == ()
    await world.wait(3700)
    assert len(world.table.state.draws) == 1


@pytest.mark.parametrize("phase", ["flipping", "calling"])
async def test_a_deletion_that_was_never_announced_costs_no_turn(world, phase):
    await reach(world, phase)
    table = world.table
    del world.env.backend.messages[world.channel.id][world.board.id]
    await world.wait(90)
    assert (world.table, bool(world.board.labels)) == (table, True)


@pytest.mark.parametrize("pace", ["fast", "normal"])
async def test_a_gateway_that_falls_silent_times_nobody_out(world, pace):
    await start_peeker(world, pace=pace)
    await world.wait(1)
    feeds = world.env.backend.subscribers[:]
    world.env.backend.subscribers.clear()
    await world.wait(100)  # about as long as discord.py takes to notice
    assert world.table.state.draws == ()
    world.env.backend.subscribers.extend(feeds)
    await world.wait(130)
    assert world.sql("SELECT count(*) > 0 FROM moves WHERE kind = 'timeout'") == [(1,)]


@pytest.mark.parametrize("phase", ["lobby", "flipping", "calling"])
async def test_a_refused_repost_leaves_the_board_in_play(world, phase):
    move = await reach(world, phase)
    board = world.board
    world.env.inject_error(
        "POST", f"/channels/{world.channel.id}/messages", status=403, code=50001, times=None
    )
    await world.slash(world.onlooker, "table show")
    assert (world.board.id, world.board.labels) == (board.id, board.labels)
    await assert_plays_on(world, move)


async def test_a_start_whose_board_is_refused_says_so_and_frees_the_channel(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50001)
    assert "no game has started" in (await world.slash(world.alice, "peeker", level="easy")).text
    assert await world.slash(world.bob, "identity start") is None
    assert world.sql("SELECT * FROM results") == []


@pytest.mark.parametrize("phase", ["ready", "flipping", "calling", "choosing"])
async def test_without_attach_files_play_goes_on_in_text(world, phase):
    move = await reach(world, phase)
    await world.deny("attach_files")
    await assert_plays_on(world, move)
    assert not world.board.files
    assert "I lack **Attach Files**" in world.board.text


@pytest.mark.parametrize("permission", ["add_reactions", "read_message_history"])
async def test_without_reactions_play_goes_on(world, permission):
    await world.deny(permission)
    await start_identity(world)
    await assert_plays_on(world, lambda: flip(world, "slash"))
    assert world.board.reactions == []
    assert not [request for request in world.env.http_requests if "/reactions/" in request.path]


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("phase", ["flipping", "calling"])
async def test_without_sending_a_result_waits_and_says_why(world, phase, in_thread):
    parent = world.channel
    if in_thread:
        await world.into_thread()
    move = await reach(world, phase)
    await world.deny("send_messages_in_threads" if in_thread else "send_messages", where=parent)
    await assert_plays_on(world, move)
    await world.refused(world.slash(world.alice, "table show"), "Send Messages")
    await (answer(world, world.alice) if phase == "flipping" else world.slash(world.bob, "table leave"))
    assert "Paused\nI need **Send Messages" in world.last().text
    await world.wait(900)
    await world.deny(where=parent)
    assert world.last("Shuffle secret")
    assert not any("Paused" in message.text for message in world.messages())
    assert world.sql("SELECT count(*) FROM moves WHERE kind = 'timeout'") == [(0,)]


@pytest.mark.parametrize("phase", ["flipping", "calling"])
async def test_nobody_loses_on_time_for_a_board_they_cannot_see(world, phase):
    move = await reach(world, phase)
    await world.deny("view_channel")
    await assert_plays_on(world, move)  # a click carries its own board
    await world.wait(60)
    table, requests = world.table, len(world.env.http_requests)
    await world.wait(1000)
    assert world.table == table
    assert len(world.env.http_requests) == requests
    assert "I need **View Channel**" in world.dms(world.bob)[-1].text
    await world.deny()
    await assert_plays_on(world, move)


async def test_a_refused_picture_is_sent_as_text_at_once(world):
    await start_identity(world)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50035)
    await flip(world, "slash")
    assert (str(deal(world).grid[0]) in world.board.labels, world.board.files) == (True, [])
    world.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert "holds" in (await world.press(world.alice, "My view")).text


async def test_a_board_an_hour_old_is_posted_again_with_the_next_move(world):
    await world.into_thread()
    await start_peeker(world, pace="daily")
    old = world.board
    await world.wait(3600)
    await call(world, hit=True)
    assert [message.id for message in world.messages() if message.labels] == [world.board.id] != [old.id]


async def test_a_board_too_old_to_edit_is_posted_again(world):
    await start_identity(world)
    old = world.board
    world.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=429, code=30046, times=None)
    await flip(world, "slash")
    assert [message.id for message in world.messages()] == [world.board.id] != [old.id]


@pytest.mark.parametrize("phase", PHASES)
async def test_when_everyone_goes_quiet_the_table_ends_in_a_few_messages(world, phase):
    await reach(world, phase)
    world.guild.remove_member(world.alice)  # the host, gone from the server
    before = len(world.env.http_requests)
    await world.wait(400)
    assert world.table is None
    posts = [
        r for r in world.env.http_requests[before:] if r.method == "POST" and r.path.endswith("/messages")
    ]
    assert len(posts) <= 6
    assert len(world.messages()) == 1


async def test_an_answer_left_unconfirmed_lapses_with_the_deal(world):
    await start_identity(world)
    picker = await world.press(world.alice, "Answer")
    picker = await world.press(world.alice, str(own_card(world, world.alice)), picker)
    await answer(world, world.bob)
    await get_ready(world)
    await world.refused(world.press(world.alice, "Confirm", picker), "earlier deal")


@pytest.mark.parametrize("phase", ["lobby", "flipping", "calling"])
async def test_an_old_timer_never_touches_the_next_game(world, phase):
    await reach(world, phase)
    deadline = world.bot.desk.room.at(world.channel.id).clock.deadline(world.table)
    await world.wait(deadline - world.env.now().timestamp() - 1.5)
    await world.slash(world.moderator, "table end")
    await world.slash(world.carol, "peeker", opponent=world.dave)
    await world.press(world.dave, "Accept")
    table = world.table
    await world.wait(40)
    assert world.table == table
    assert len(world.messages()) == 2


@pytest.mark.parametrize("way", ["button", "slash", "reaction"])
async def test_a_move_reaches_only_its_own_channel(world, way):
    await start_identity(world)
    first, untouched, elsewhere = world.channel, world.table, world.board.button_id("A1")
    world.channel = world.guild.create_text_channel("second")
    await start_identity(world)
    await world.refused(world.send_click(world.mover, elsewhere), "over")
    await flip(world, way)
    await flip(world, way)
    await answer(world, world.alice)
    world.channel = first
    assert world.table == untouched


AWKWARD_NAMES = [
    (
        "**a** _b_ `c` ||d|| ~~e~~",
        "@everyone <@1> <#2> <t:1:R>",
        "# x [a](http://b.c) > q",
        "\u202eevil\u200b",
    ),
    ("🎉🎉", "مرحبا بالعالم", "李小龙", "Ｗ" * 32),
]


@pytest.mark.parametrize("names", AWKWARD_NAMES)
async def test_names_stay_text(tmp_path, names):
    async with open_world(tmp_path, names=names) as world:
        await start_identity(world, 4, target=1)
        for person in world.people[:3]:
            await answer(world, person)
        for command in ("stats", "leaderboard", "history"):
            await world.slash(world.bob, command)
        await world.wait(10)
        await world.slash(world.alice, "peeker")
        await world.press(world.bob, "Accept")
        for message in [*world.messages(viewer=world.bob), *world.dms(world.dave)]:
            assert message.pings == []
            for raw in (
                "**a**",
                "`c`",
                "||d",
                "~~e",
                "@everyone",
                "<@1>",
                "<#2>",
                "<t:1:",
                "](http:",
                "\u202e",
            ):
                assert raw not in message.text
        sent = [
            request.json.get("data", request.json)
            for request in world.env.http_requests
            if isinstance(request.json, dict)
        ]
        assert all(body["allowed_mentions"] == {"parse": []} for body in sent if "components" in body)


@pytest.mark.parametrize("phase", ["lobby", "flipping", "calling"])
async def test_a_locked_database_refuses_the_move_and_stops_the_clock(world, phase):
    move = await reach(world, phase)
    label = {"lobby": "Join", "flipping": "A1", "calling": "Red"}[phase]
    person, table = world.bob if phase == "lobby" else world.mover, world.table
    with closing(sqlite3.connect(world.settings.database_path)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        await world.refused(world.press(person, label), "nothing has changed")
        assert world.bot.ailment() == "the database is refusing writes"
    await world.wait(61)
    assert world.table == table
    await assert_plays_on(world, move)
    assert world.bot.ailment() is None


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET value = 'Z9' WHERE kind = 'flip'",
        "UPDATE tables SET options = '{' WHERE game = 'identity'",
        "UPDATE tables SET delivery = '[]' WHERE game = 'identity'",
        "UPDATE tables SET game = 'whist' WHERE game = 'identity'",
        "DELETE FROM moves WHERE table_id IN (SELECT id FROM tables WHERE game = 'identity')",
    ],
)
async def test_an_unreadable_table_is_set_aside_and_the_rest_start(world, damage, caplog):
    await start_identity(world)
    await flip(world)
    damaged, table_id = world.channel, world.table.id
    world.channel = world.guild.create_text_channel("second")
    move = await reach(world, "calling")
    await world.restart(while_down=lambda: world.sql(damage))
    assert f"Table {table_id} cannot be read" in caplog.text
    await assert_plays_on(world, move)
    world.channel = damaged
    await world.refused(world.press(world.alice, "My view", world.last()), "over")
    assert await world.slash(world.alice, "identity start") is None


async def test_hammering_is_refused_and_others_do_not_notice(world):
    await start_identity(world)
    board, hammerer = world.board, world.waiter
    replies = [(await hammerer.click(board.handle, label="A1")).response.content for _ in range(BURST + 5)]
    assert ["too fast" in reply for reply in replies[BURST - 4 :: 4]] == [False, True, True]
    await flip(world)
    await world.wait(BURST / PER_SECOND)
    boards = set()
    for _ in range(10):
        await hammerer.slash(world.channel, "table show")
        boards.add(world.board.id)
    assert len(boards) == BURST // (1 + COSTLY)
    await world.wait(BURST / PER_SECOND)
    board, requests = world.board, len(world.env.http_requests)
    for number in range(100):
        await hammerer.set_reaction(board.handle, "🇦🇧"[number % 2], reacted=number % 4 < 2)
    assert len(world.env.http_requests) - requests == BURST
