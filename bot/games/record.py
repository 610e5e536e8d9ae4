"""A game's record as a JSON file: writing it, reading it back, and checking it.

The format is public and described in docs/records.md.
"""

import json
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bot.cards.shuffle import fingerprint
from bot.games.protocol import DEAL, Game, Games, Level, Move, Refusal, Setup, replay

FORMAT: Literal["blindcard-record"] = "blindcard-record"
VERSION: Literal[1] = 1
MOST_BYTES = 5_000_000
_Short = Annotated[str, Field(max_length=200)]


class UnreadableRecord(Exception):
    """The file is not a record that can be checked. The message says why."""


class _Part(BaseModel):
    model_config = ConfigDict(strict=True)


class Player(_Part):
    name: _Short
    computer: Level | None


class Shuffle(_Part):
    hash: _Short
    secret: _Short
    cards: _Short


class RecordedMove(_Part):
    kind: _Short
    seat: int | None
    value: _Short


class Ending(_Part):
    points: list[int]
    winner: int | None
    reason: _Short


class Record(_Part):
    format: Literal["blindcard-record"]
    version: Literal[1]
    game: _Short
    options: dict[str, Any]  # the game checks them, and says what it takes
    players: list[Player]
    deals: list[Shuffle]
    moves: list[RecordedMove]
    result: Ending


def write(game: Game[Any], setup: Setup, names: Sequence[str], moves: Sequence[Move]) -> bytes:
    """The record of a game that has ended. It holds every secret, so never make one for a game in play."""
    record = Record(
        format=FORMAT,
        version=VERSION,
        game=game.name,
        options=dict(setup.options),
        players=[Player(name=name, computer=level) for name, level in zip(names, setup.levels, strict=True)],
        deals=[_shuffle(game, setup, move.value) for move in moves if move.kind == DEAL],
        moves=[RecordedMove(**move._asdict()) for move in moves],
        result=_ending(game, replay(game, setup, moves)),
    )
    return record.model_dump_json(indent=1).encode() + b"\n"


def read(data: bytes) -> Record:
    if len(data) > MOST_BYTES:
        raise UnreadableRecord(f"it is over {MOST_BYTES // 1_000_000} MB, far larger than any game's record")
    try:
        try:
            parsed = json.loads(data)  # which detects UTF-16 and a byte-order mark
        except UnicodeDecodeError:
            # Saved in a legacy code page. Only names can be outside ASCII, and they decide nothing.
            parsed = json.loads(data.decode("cp1252", "replace"))
    except json.JSONDecodeError as error:
        raise UnreadableRecord(f"it is not whole JSON (line {error.lineno}: {error.msg})") from None
    except (ValueError, RecursionError):
        raise UnreadableRecord("it is not JSON of a sensible size and depth") from None
    if not isinstance(parsed, dict) or parsed.get("format") != FORMAT:
        raise UnreadableRecord("it is not a Blindcard record; get one from /history")
    if isinstance(version := parsed.get("version"), int) and version > VERSION:
        raise UnreadableRecord(f"it is format version {version}; upgrade Blindcard to check it")
    try:
        return Record.model_validate_json(json.dumps(parsed))
    except ValidationError as error:
        first = error.errors()[0]
        raise UnreadableRecord(f"at {'.'.join(map(str, first['loc']))!r}: {first['msg']}") from None


def differences(record: Record, games: Games) -> Iterator[str]:
    """Each way in which the record disagrees with its own secrets and moves."""
    game = games.get(record.game)
    if game is None or not game.min_seats <= len(record.players) <= game.max_seats:
        raise UnreadableRecord(f"there is no game {record.game!r} for {len(record.players)} players")
    setup = Setup(record.options, tuple(player.computer for player in record.players))
    try:
        state = game.start(setup)
    except Refusal as refusal:
        raise UnreadableRecord(f"its options are wrong. {refusal}".rstrip(".")) from None
    secrets = [move.value for move in record.moves if move.kind == DEAL]
    if not secrets:
        raise UnreadableRecord("it holds no deal")
    for number, (secret, listed) in enumerate(zip_longest(secrets, record.deals), start=1):
        if secret is None or listed is None:
            yield f"The moves hold {len(secrets)} deals, but the record lists {len(record.deals)}."
            break
        yield from _compare(f"Deal {number}", listed, _shuffle(game, setup, secret), "its secret gives")
    for number, move in enumerate(record.moves, start=1):
        try:
            state = game.apply(state, Move(move.kind, move.seat, move.value))
        except Refusal as refusal:
            reason = str(refusal).replace("*", "").replace("`", "")
            yield f"Move {number} ({move.kind!r} {move.value!r}, seat {move.seat}) breaks the rules: {reason}"
            return
    yield from _compare("Result", record.result, _ending(game, state), "the moves give")


def _compare(title: str, listed: _Part, rebuilt: _Part, source: str) -> Iterator[str]:
    for (name, claimed), (_, found) in zip(listed, rebuilt, strict=True):
        if claimed != found:
            yield f"{title}: the record has {name} {claimed!r}, but {source} {found!r}."


def _shuffle(game: Game[Any], setup: Setup, secret: str) -> Shuffle:
    return Shuffle(hash=fingerprint(secret), secret=secret, cards=game.dealt(setup, secret))


def _ending(game: Game[Any], state: Any) -> Ending:
    progress = game.progress(state)
    winner, reason = (
        (progress.outcome.winner, str(progress.outcome.reason)) if progress.outcome else (None, "stopped")
    )
    return Ending(points=list(progress.points), winner=winner, reason=reason)
