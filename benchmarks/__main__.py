"""Measure the real process against the stand-in: `python -m benchmarks [NAME ...]`."""

import argparse
import asyncio
import gc
import os
import platform
import tempfile
from pathlib import Path

from benchmarks import cost, load, memory, parts, stored

BENCHMARKS = {
    "parts": parts.parts,
    "cpu": cost.cpu,
    "buttons": load.buttons,
    "ceiling": load.ceiling,
    "channel": load.channel,
    "memory": memory.memory,
    "leaks": memory.leaks,
    "history": stored.history,
    "restart": stored.restart,
    "soak": stored.kills,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"default: all of {', '.join(BENCHMARKS)}")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := set(names) - BENCHMARKS.keys():
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    print(
        f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores"
    )
    gc.set_threshold(100_000, 50, 100)  # or the stand-in's own pauses would be counted against the bot
    for name in names:
        print(f"\n## {name}: {BENCHMARKS[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(BENCHMARKS[name](Path(folder)))


if __name__ == "__main__":
    main()
