"""The stand-in's REST API, with latency, rate limits and injected faults."""

import asyncio
import re
import time
from collections import Counter, deque
from contextlib import asynccontextmanager
from dataclasses import dataclass

import orjson
from aiohttp import web

from tests.rig import payloads
from tests.rig.stand_in import EPHEMERAL, RESPONSE_LIMIT, Message

TOKEN = "stand-in.token.for-tests"
NONCE_SECONDS = 300
# Discord does not publish its limits for each channel. These are the commonly observed ones.
CHANNEL_LIMITS = {"post": (5, 5.0), "edit": (5, 5.0), "delete": (5, 1.0), "react": (1, 0.25)}
ROUTES = [
    (method, re.compile(pattern), kind)
    for method, pattern, kind in (
        ("POST", r"/interactions/(\d+)/\w+/callback", "callback"),
        ("PATCH", r"/channels/(\d+)/messages/(\d+)", "edit"),
        ("POST", r"/channels/(\d+)/messages", "post"),
        ("DELETE", r"/channels/(\d+)/messages/(\d+)", "delete"),
        ("PUT", r"/channels/(\d+)/messages/(\d+)/reactions/.+", "react"),
        ("POST", r"/webhooks/\d+/(\d+)", "follow_up"),
        ("PATCH", r"/webhooks/\d+/(\d+)/messages/@original", "edit_original"),
        ("DELETE", r"/webhooks/\d+/(\d+)/messages/@original", "delete_original"),
        ("POST", r"/users/@me/channels", "open_dm"),
        ("GET", r"/users/@me", "me"),
        ("GET", r"/oauth2/applications/@me", "application"),
        ("GET", r"/gateway/bot", "gateway"),
        ("GET", r"/applications/\d+/commands", "commands"),
        ("PUT", r"/applications/\d+/commands", "register"),
    )
]
BY_INTERACTION = ("callback", "follow_up", "edit_original", "delete_original")


class Refused(Exception):
    def __init__(self, status, code=0, **body):
        self.status, self.body = status, {"code": code, "message": "Refused by the stand-in", **body}


@dataclass
class Fault:
    kinds: tuple  # of request, as ROUTES names them
    status: int | None = None
    delay: float = 0  # before the request takes effect
    takes_effect: bool = False  # although it is answered with the status
    times: int = 1


class Rest:
    def __init__(self, discord, global_limit, channel_limits):
        self.discord = discord
        self.global_limit, self.channel_limits = global_limit, channel_limits
        self.url = ""
        self.faults = []
        self.calls = Counter()
        self.refusals = Counter()  # by status
        self.busiest_second = 0
        self._last_second = deque()
        self._buckets = {}
        self._nonces = {}

    async def serve(self, request):
        try:
            path, raw = request.path.removeprefix("/api/v10"), await request.read()
        except ConnectionError:  # the bot was killed in the middle of an upload
            return web.Response(status=400)
        kind, found = next(
            (k, m) for verb, route, k in ROUTES if verb == request.method and (m := route.fullmatch(path))
        )
        ids, headers = list(map(int, found.groups())), {"Via": "1.1 stand-in"}
        fault = next((fault for fault in self.faults if kind in fault.kinds and fault.times), Fault(()))
        fault.times -= 1
        await asyncio.sleep(self.discord.latency / 2 + fault.delay)
        try:
            if kind not in BY_INTERACTION:
                self._admit(request, kind, ids, headers)
            self.calls["dm" if kind == "post" and ids[0] not in self.discord.guild_of else kind] += 1
            status, body = 200, None
            if fault.status is None or fault.takes_effect:
                body = getattr(self, f"_{kind}")(*ids, *_parsed(raw, request.headers.get("Content-Type", "")))
            if fault.status:
                raise Refused(fault.status, retry_after=0.5)
        except Refused as refused:
            status, body = refused.status, refused.body
            self.refusals[status] += 1
        await asyncio.sleep(self.discord.latency / 2)
        # As bytes, because discord.py wants no charset after the content type.
        return web.Response(
            status=status, body=orjson.dumps(body), content_type="application/json", headers=headers
        )

    def _admit(self, request, kind, ids, headers):
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refused(401)
        now = time.monotonic()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if self.global_limit and len(self._last_second) >= self.global_limit:
            raise Refused(429, retry_after=self._last_second[0] + 1 - now, **{"global": True})
        self._last_second.append(now)
        self.busiest_second = max(self.busiest_second, len(self._last_second))
        if self.channel_limits and kind in CHANNEL_LIMITS:
            limit, seconds = CHANNEL_LIMITS[kind]
            used, resets = self._buckets.get((kind, ids[0]), (0, 0))
            used, resets = (used + 1, resets) if now < resets else (1, now + seconds)
            self._buckets[kind, ids[0]] = used, resets
            if used > limit:
                raise Refused(429, retry_after=resets - now)
            figures = {"Limit": limit, "Remaining": limit - used, "Reset-After": resets - now, "Bucket": kind}
            headers |= {f"X-RateLimit-{name}": str(value) for name, value in figures.items()}

    def _shown(self, message):
        return payloads.message(message, self.discord.guild_of.get(message.channel_id))

    def _existing(self, channel_id, message_id):
        if message_id not in self.discord.channels[channel_id]:
            raise Refused(404, 10008)
        return self.discord.channels[channel_id][message_id]

    def _post(self, channel_id, body, files):
        earlier = self._nonces.get(body.get("nonce"))
        if earlier and time.monotonic() - earlier[1] < NONCE_SECONDS:
            return self._shown(Message(earlier[0], channel_id))
        message = self.discord.write(Message(self.discord.new_id(), channel_id), body, files)
        if body.get("enforce_nonce"):
            self._nonces[body["nonce"]] = message.id, message.at
        return self._shown(message)

    def _edit(self, channel_id, message_id, body, files):
        return self._shown(self.discord.write(self._existing(channel_id, message_id), body, files))

    def _delete(self, channel_id, message_id, body, files):
        self._existing(channel_id, message_id)
        self.discord.delete(channel_id, message_id)

    def _react(self, channel_id, message_id, body, files):
        self.discord.react(self._existing(channel_id, message_id), payloads.BOT_ID, "🇦")

    def _callback(self, interaction_id, body, files):
        sent = self.discord.interactions[interaction_id]
        if sent.took is not None:
            raise Refused(400, 40060)
        if time.monotonic() - sent.sent_at > RESPONSE_LIMIT:
            raise Refused(404, 10062)
        is_update = body["type"] in (6, 7)
        sent.original = sent.source if is_update else Message(self.discord.new_id(), sent.channel_id)
        resource = {"type": body["type"]}
        if body["type"] != 6:
            resource["message"] = self._edit_original(interaction_id, body.get("data", {}), files)
        sent.took = time.monotonic() - sent.sent_at
        sent.answered.set()
        return {"interaction": {"id": str(sent.id), "type": 3}, "resource": resource}

    def _edit_original(self, interaction_id, body, files):
        sent = self.discord.interactions[interaction_id]
        if sent.original is None:
            raise Refused(404, 10015)
        if sent.original is sent.source and not sent.source.flags & EPHEMERAL:
            return self._edit(sent.channel_id, sent.source.id, body, files)
        sent.original = sent.reply = self.discord.write(sent.original, body, files)
        return self._shown(sent.reply)

    def _follow_up(self, interaction_id, body, files):
        sent = self.discord.interactions[interaction_id]
        sent.reply = self.discord.write(Message(self.discord.new_id(), sent.channel_id), body, files)
        return self._shown(sent.reply)

    def _delete_original(self, interaction_id, body, files):
        self.discord.interactions[interaction_id].reply = None

    def _open_dm(self, body, files):
        user_id = body["recipient_id"]
        return {"id": str(user_id), "type": 1, "recipients": [payloads.user(int(user_id))]}

    def _me(self, body, files):
        return payloads.user(payloads.BOT_ID)

    def _application(self, body, files):
        return payloads.application()

    def _gateway(self, body, files):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self.discord.gateway.url, "shards": 1, "session_start_limit": limit}

    def _commands(self, body, files):
        return self.discord.commands

    def _register(self, body, files):
        added = {"id": "1", "application_id": str(payloads.BOT_ID), "version": "1"}
        self.discord.commands = [command | added for command in body]
        return self.discord.commands


def _parsed(raw, content_type):
    """A request's JSON, and the name and size of each upload."""
    if not content_type.startswith("multipart"):
        return orjson.loads(raw or "{}"), ()
    parts = [
        part.split(b"\r\n\r\n", 1)
        for part in raw.split(b"--" + content_type.split("boundary=")[1].encode())[1:-1]
    ]
    files = [(re.search(rb'filename="(.+?)"', head)[1].decode(), len(data)) for head, data in parts[1:]]
    return orjson.loads(parts[0][1]), files


@asynccontextmanager
async def serving(discord, global_limit=50, channel_limits=False):
    rest = Rest(discord, global_limit, channel_limits)
    app = web.Application()
    app.add_routes([web.get("/", discord.gateway.serve), web.route("*", "/api/v10/{path:.*}", rest.serve)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    address = f"127.0.0.1:{runner.addresses[0][1]}"
    rest.url, discord.gateway.url = f"http://{address}", f"ws://{address}/"
    try:
        yield rest
    finally:
        await runner.cleanup()
