"""`blindcard demo`: the real bot in a simulated server in the browser."""

import asyncio
import tempfile
import webbrowser
from contextlib import aclosing, suppress
from pathlib import Path
from time import perf_counter

import discord
import simcord
from simcord.preview import Preview

from bot.app import Blindcard
from bot.logs import set_up_logging
from bot.run import stop_signal
from bot.settings import load_settings
from bot.simulation import SimulatedClock, simulated_settings
from bot.store.database import Database

PLAYERS = ("Alice", "Bob", "Carol", "Dave")
WELCOME = (
    "**Welcome to Blindcard.** On your own? Type `/identity start`, press **Add computer**, then **Deal**. "
    "Or duel the computer with `/peeker` and its `level` option.\n"
    "To play several seats, switch **Viewing as** between Alice, Bob, Carol and Dave. "
    "This page shows no DMs, so use **My view**. `/help` has the rules."
)
_TICK_SECONDS = 0.25
_SETTLE_SECONDS = 30  # a review takes a few


async def demo(*, open_browser: bool) -> None:
    reveal_seconds, stop = load_settings().reveal_seconds, stop_signal()
    with tempfile.TemporaryDirectory(prefix="blindcard-demo-") as folder:
        settings, clock = simulated_settings(Path(folder), reveal_seconds), SimulatedClock()
        set_up_logging(settings.model_copy(update={"log_level": "WARNING"}))
        async with aclosing(await Database.open(settings.database_path)) as database:
            bot = Blindcard(settings, database, clock)
            clock.env = env = simcord.Env(bot, settle_timeout=_SETTLE_SECONDS)
            await env.start()
            try:
                async with await _stage(env, bot) as preview:
                    print(f"The demo is at {preview.url}\nNothing is kept. Press Ctrl+C to stop.")
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    await _keep_time(env, preview, stop)
            finally:
                await env.shutdown()


async def _stage(env: simcord.Env, bot: Blindcard) -> Preview:
    guild = env.create_guild("Blindcard demo")
    channel = guild.create_text_channel("cards")
    host = guild.create_role("Host", permissions=discord.Permissions(manage_guild=True, manage_messages=True))
    players = [
        guild.add_member(env.create_user(name), roles=[host] if name == PLAYERS[0] else [])
        for name in PLAYERS
    ]
    await env.settle()
    await bot.get_partial_messageable(channel.id).send(WELCOME)
    return env.preview(channel, viewers=players, layout="channel")


async def _keep_time(env: simcord.Env, preview: Preview, stop: asyncio.Event) -> None:
    """Move SimCord's clock along with the real one, and redraw the page when the bot has sent something."""
    ticked_at, requests_shown = perf_counter(), len(env.http_requests)
    while not stop.is_set():
        await asyncio.sleep(_TICK_SECONDS)
        with suppress(simcord.SetupError):  # a click is being handled; the next tick catches up
            now = perf_counter()
            # Capped, so that a laptop's sleep times nobody out.
            await env.advance_time(min(now - ticked_at, 1))
            ticked_at = now
            if (requests := len(env.http_requests)) != requests_shown:
                await preview.refresh()
                requests_shown = requests
