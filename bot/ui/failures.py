"""What a failed request to Discord means."""

from collections.abc import Awaitable, Callable
from enum import StrEnum, auto
from typing import TypeVar

import aiohttp
import discord

from bot.ui.screen import Screen

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Failure(StrEnum):
    MESSAGE_GONE = auto()
    CHANNEL_GONE = auto()
    CANNOT_EDIT = auto()  # but a new message may do
    LOCKED = auto()
    FORBIDDEN = auto()
    ANSWERED_ALREADY = auto()
    REJECTED = auto()
    PASSING = auto()


_NO_PERMISSION = 50013
_BY_CODE = {
    10003: Failure.CHANNEL_GONE,
    10004: Failure.CHANNEL_GONE,  # the whole server
    10008: Failure.MESSAGE_GONE,
    30046: Failure.CANNOT_EDIT,  # an old message, edited too often
    40003: Failure.FORBIDDEN,  # DMs opened too fast
    40060: Failure.ANSWERED_ALREADY,
    50083: Failure.CANNOT_EDIT,  # an archived thread, which a new message reopens
    160005: Failure.LOCKED,
}


def failure_of(error: BaseException) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    return {400: Failure.REJECTED, 403: Failure.FORBIDDEN, 413: Failure.REJECTED}.get(
        error.status, Failure.PASSING
    )


Sent = TypeVar("Sent")


async def or_as_text(screen: Screen, request: Callable[[Screen], Awaitable[Sent]]) -> Sent:
    """Make a request, and make it again at once without the picture if that may be what was refused."""
    try:
        return await request(screen)
    except discord.HTTPException as error:
        may_be_the_picture = failure_of(error) is Failure.REJECTED or error.code == _NO_PERMISSION
        if not (screen.has_picture and may_be_the_picture):
            raise
    return await request(screen.without_pictures())
