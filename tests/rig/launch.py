"""`launch.py URL MODULE [ARGUMENTS]`: runs a module's `main` with discord.py pointed at the stand-in."""

import importlib
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    url, module = yarl.URL(sys.argv.pop(1)), sys.argv.pop(1)
    if url.host != "127.0.0.1":
        sys.exit("The stand-in must be on 127.0.0.1")
    Route.BASE = str(url / "api/v10")
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws")
    sys.exit(importlib.import_module(module).main())
