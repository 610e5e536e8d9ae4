"""What the stand-in holds, and what people can do in it."""

import asyncio
import contextlib
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace

from discord.utils import DISCORD_EPOCH

from tests.messages import Readable
from tests.rig import payloads
from tests.rig.gateway import Gateway

EPHEMERAL = 64
RESPONSE_LIMIT = 3.0


@dataclass(frozen=True)
class Message(Readable):
    id: int
    channel_id: int
    content: str = ""
    components: list = field(default_factory=list)
    files: tuple = ()  # names and sizes
    flags: int = 0
    at: float = 0  # when this version was accepted


@dataclass
class Interaction:
    id: int
    channel_id: int
    user_id: int
    source: Message | None
    sent_at: float = field(default_factory=time.monotonic)
    took: float | None = None  # until its first response arrived
    original: Message | None = None
    reply: Message | None = None  # the latest private message
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait(self):
        """Until it is answered, or has missed Discord's limit."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.answered.wait(), RESPONSE_LIMIT + 0.5)
        return self


class StandIn:
    def __init__(self, latency=0.0):
        self.latency = latency  # of a round trip
        self.guilds = defaultdict(list)
        self.guild_of = {}
        self.gateway = Gateway(self.guilds)
        self.channels = defaultdict(dict)  # the public messages; a DM channel has its user's id
        self.interactions = {}
        self.commands = []
        self.watchers = []  # called with every version of every message
        self._last_id = 0

    def new_id(self):
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - DISCORD_EPOCH) << 22)
        return self._last_id

    def add_channel(self, server=0):
        """Server number n belongs to shard n, modulo the shard count. Add channels before the bot starts."""
        guild_id, channel_id = (1 << 20) + server << 22, self.new_id()
        self.guilds[guild_id].append(channel_id)
        self.guild_of[channel_id] = guild_id
        return channel_id

    def write(self, message, body=None, files=()):
        """Store a new message or a new version of one, and echo it on the gateway."""
        changes = {key: value for key, value in (body or {}).items() if key in ("content", "components")}
        flags = message.flags | (body or {}).get("flags", 0)
        message = replace(message, **changes, files=tuple(files), flags=flags, at=time.monotonic())
        if not flags & EPHEMERAL:
            event = "MESSAGE_UPDATE" if message.id in self.channels[message.channel_id] else "MESSAGE_CREATE"
            self.channels[message.channel_id][message.id] = message
            if guild_id := self.guild_of.get(message.channel_id):
                self.emit(message.channel_id, event, payloads.message(message, guild_id))
        for watcher in self.watchers:
            watcher(message)
        return message

    def delete(self, channel_id, message_id):
        del self.channels[channel_id][message_id]
        self.emit(channel_id, "MESSAGE_DELETE", {"id": str(message_id), **self._place(channel_id)})

    def emit(self, channel_id, event, data):
        later = asyncio.get_running_loop().call_later
        later(self.latency / 2, self.gateway.emit, self.guild_of[channel_id], event, data)

    def _place(self, channel_id):
        return {"channel_id": str(channel_id), "guild_id": str(self.guild_of[channel_id])}

    def _interact(self, channel_id, user_id, data, source, copies):
        sent = Interaction(self.new_id(), channel_id, user_id, source)
        self.interactions[sent.id] = sent
        for _ in range(copies):
            payload = payloads.interaction(sent, self.guild_of[channel_id], data, source)
            self.emit(channel_id, "INTERACTION_CREATE", payload)
        return sent

    def slash(self, channel_id, user_id, name, *, copies=1, **options):
        return self._interact(channel_id, user_id, payloads.command(name, options), None, copies)

    def press(self, message, user_id, label, *, copies=1):
        return self.click(message, user_id, message.button_id(label), copies=copies)

    def click(self, message, user_id, custom_id, *, copies=1):
        data = {"custom_id": custom_id, "component_type": 2}
        return self._interact(message.channel_id, user_id, data, message, copies)

    def react(self, message, user_id, emoji):
        data = {"message_id": str(message.id), "user_id": str(user_id), "emoji": {"id": None, "name": emoji}}
        self.emit(
            message.channel_id, "MESSAGE_REACTION_ADD", data | self._place(message.channel_id) | {"type": 0}
        )
