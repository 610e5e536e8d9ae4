"""Looking at and copying a database that a running bot may be using. Nothing here migrates it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.database import SCHEMA_QUERY, UnusableDatabase, check_version, unusable


def _connect(path: Path) -> sqlite3.Connection:
    # Mode `rw` never creates a file, and unlike `ro` can recover the log that a crash left.
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)


def exists(path: Path) -> bool:
    try:
        path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise UnusableDatabase(
            f"Cannot look for {path}: {error.strerror}. Run this as the user who runs the bot."
        ) from error
    return True


def examine(path: Path) -> int:
    """The schema version of a sound database."""
    try:
        with closing(_connect(path)) as db:
            version, has_tables = db.execute(SCHEMA_QUERY).fetchone()
            check_version(path, version, has_tables)
            [finding] = db.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        raise unusable(path, error) from error
    if finding != "ok":
        raise UnusableDatabase(f"{path} is damaged ({finding}). Restore a backup.")
    return int(version)


def back_up(path: Path, copy: Path) -> None:
    """Copy one consistent moment into a single file, which gets its name only once it is whole."""
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o600)  # it holds the cards of games in play
        with closing(_connect(path)) as source, closing(_connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        examine(partial)
        partial.replace(copy)
    except sqlite3.Error as error:
        raise UnusableDatabase(
            f"Cannot copy {path} to {copy}: {error}. Check the disk and the folder."
        ) from error
    finally:
        partial.unlink(missing_ok=True)
