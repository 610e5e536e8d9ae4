"""What an earlier schema stored opens whole and plays on."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import MIGRATIONS
from tests.playing import answer, call, deal, flip

DUMPS = Path(__file__).parents[1] / "data"


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS)))
async def test_an_old_database_plays_on(world, version):
    duel_channel = world.guild.create_text_channel("duel")

    def put_in_place():
        world.settings.database_path.unlink()
        with closing(sqlite3.connect(world.settings.database_path)) as db, db:
            db.executescript((DUMPS / f"schema_{version}.sql").read_text())
            db.execute("UPDATE seats SET user_id = iif(user_id = 101, ?, ?)", (world.alice.id, world.bob.id))
            places = (world.guild.id, world.channel.id, duel_channel.id)
            db.execute("UPDATE tables SET guild_id = ?, channel_id = iif(channel_id = 11, ?, ?)", places)

    await world.restart(while_down=put_in_place)
    assert world.sql("PRAGMA user_version") == [(len(MIGRATIONS),)]
    assert "**Alice** 1/2" in world.board.text
    assert str(deal(world).grid[5]) in world.board.labels
    await flip(world)
    await answer(world, world.alice)
    assert "**Alice** wins" in world.last().text
    assert "Won 2 of 2" in (await world.slash(world.alice, "stats")).text
    assert "Review of deal 1" in (await world.send_click(world.bob, "review:1:1::")).text
    world.channel = duel_channel
    await call(world, hit=True)
    assert "Draw 9 of 52" in world.board.text
