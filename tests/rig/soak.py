"""Kill the bot again and again under load, and hold the database to all that players were shown."""

import asyncio
import json
import re
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from random import Random

from bot.games.catalogue import GAMES
from bot.games.protocol import Move, Setup
from tests.rig.players import Players
from tests.rig.process import kill, until


class Witness:
    """Notes the position in every board that Discord accepts."""

    def __init__(self, discord):
        self.positions = set()
        self.messages = 0
        discord.watchers.append(self.note)

    def note(self, message):
        self.messages += 1
        if position := position_shown(message):
            self.positions.add(position)


def position_shown(message):
    if "Answer" in message.labels:
        _, table_id, deal, step, _ = message.parts(2)[0]["custom_id"].split(":")
        face_up = frozenset(label.rstrip("✓") for label in message.labels if re.search("[♠♥♣♦]", label))
        return int(table_id), int(deal), int(step), face_up, message.text.count("· answered")
    if "Low" in message.labels:
        _, table_id, deal, step, _ = message.button_id("Low").split(":")
        return int(table_id), int(deal), int(step), frozenset(re.findall(r"drew `(.+?)`", message.text)), 0
    if secret := re.search(r"secret (\w{64})", message.text):
        return (secret[1],)
    return None


def positions_stored(table_id, game, state):
    progress = game.progress(state)
    if progress.rounds_done == progress.round:
        return (game.result(state, progress.round).secret,)
    view = game.public_view(state)
    if game.name == "identity":
        return (
            table_id,
            progress.round,
            progress.step,
            frozenset(map(str, view.face_up.values())),
            len(view.answered),
        )
    cards = frozenset(str(side.latest.card) for side in view.sides if side.latest)
    return table_id, progress.round, progress.step, cards, 0


def audit(rig, witness):
    """Check a copy of the files, so that the bot itself has to recover the originals."""
    copy = rig.folder / "audit"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(rig.database_path.parent, copy)
    positions, wins, games = set(), Counter(), Counter()
    with closing(sqlite3.connect(copy / rig.database_path.name)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tables = db.execute("SELECT id, game, options, status FROM tables WHERE status != 'lobby'").fetchall()
        for table_id, name, options, status in tables:
            game = GAMES[name]
            seats = db.execute(
                "SELECT user_id, points FROM seats WHERE table_id = ? ORDER BY seat", (table_id,)
            ).fetchall()
            state = game.start(Setup(json.loads(options), (None,) * len(seats)))
            for move in db.execute(
                "SELECT kind, seat, value FROM moves WHERE table_id = ? ORDER BY number", (table_id,)
            ):
                state = game.apply(state, Move(*move))
                positions.add(positions_stored(table_id, game, state))
            progress = game.progress(state)
            assert not progress.needs_deal, "half a move was saved"
            assert status == ("finished" if progress.outcome else "playing")
            assert progress.points == tuple(points for _, points in seats)
            for seat, (user_id, _) in enumerate(seats if progress.outcome else ()):
                games[user_id] += 1
                wins[user_id] += seat == progress.outcome.winner
        standings = db.execute("SELECT user_id, matches, wins FROM standings").fetchall()
        assert sorted(standings) == sorted((user_id, games[user_id], wins[user_id]) for user_id in games)
        assert db.execute("SELECT count(*) FROM results").fetchone() == (games.total(),)
    assert witness.positions <= positions, "a move that was shown is lost"


def all_delivered(rig, tables):
    """One board for each open table, one message for each result, and one DM for each deal in play."""
    for players in tables:
        [(dealt, playing, deal)] = rig.sql(
            "SELECT count(*), count(DISTINCT iif(status = 'playing', id, NULL)), sum(status = 'playing') "
            "FROM tables JOIN moves ON table_id = id WHERE kind = 'deal' AND channel_id = ?",
            players.channel,
        )
        [(open_tables,)] = rig.sql(
            "SELECT count(*) FROM tables WHERE ended_at IS NULL AND channel_id = ?", players.channel
        )
        results = [message for message in players.messages if "Review" in message.labels]
        if (len(results), len(players.messages) - len(results)) != (dealt - playing, open_tables):
            return False
        if playing and players.game == "identity":
            for person in players.people:
                dms = list(rig.discord.channels[person].values())
                hashes = [re.search(r"hash (\w+)", dm.text)[1] for dm in dms]
                if not dms or f"deal {deal}" not in dms[-1].text or len(set(hashes)) != len(hashes):
                    return False
    return True


async def keep_playing(players, pause):
    while True:
        await players.move()
        await asyncio.sleep(players.chance.uniform(0, 2 * pause))


async def soak(rig, kills, tables, seed):
    """Returns how many moves were stored, positions shown and games finished."""
    chance, witness = Random(seed), Witness(rig.discord)
    crowd = [
        Players(rig.discord, Random(f"{seed}{n}"), "peeker", server=n, pace="relaxed")
        if n % 3 == 2
        else Players(
            rig.discord,
            Random(f"{seed}{n}"),
            server=n,
            seats=2 + n % 2,
            flips_a_deal=3,
            target=2,
            penalty=True,
            pace="relaxed",
        )
        for n in range(tables)
    ]
    for number, players in enumerate(crowd):
        players.way = ("button", "slash", "button", "reaction")[number % 4]
    for _ in range(kills):
        if chance.random() < 0.1 and rig.database_path.exists():  # while it starts
            process, playing = await rig.launch("run"), []
            await asyncio.sleep(chance.uniform(0, 2))
        else:
            process = await rig.start()
            playing = [asyncio.create_task(keep_playing(players, 0.1)) for players in crowd]
            # Counted in messages, so that a slow machine plays as much as a fast one.
            enough = witness.messages + chance.randint(1, 20 * tables)
            await until(lambda enough=enough: witness.messages >= enough, 120)
            await asyncio.sleep(chance.uniform(0, 0.05))
        assert process.returncode is None, process.log()
        await kill(process)
        for task in playing:
            assert not task.done(), task.exception()
            task.cancel()
        assert "Traceback" not in process.log(), process.log()
        await asyncio.sleep(rig.discord.latency)  # requests on their way still land
        audit(rig, witness)
    process = await rig.start()
    await until(lambda: all_delivered(rig, crowd))
    for players in crowd:  # and every table plays on
        await asyncio.sleep(0.1)
        players.way = "button"
        await players.move_and_see()
    await kill(process)
    audit(rig, witness)
    assert rig.sql("SELECT count(*) FROM moves WHERE kind = 'timeout'") == [(0,)]
    [(moves, finished)] = rig.sql(
        "SELECT count(*), (SELECT count(*) FROM tables WHERE status = 'finished') FROM moves"
    )
    return moves, len(witness.positions), finished
