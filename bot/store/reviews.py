"""Reviews that have been worked out already."""

import json
from typing import Any

from bot.store.database import Database


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, table_id: int, number: int) -> Any | None:
        found = await self._database.read(
            "SELECT analysis FROM reviews WHERE table_id = ? AND round = ?", table_id, number
        )
        return json.loads(found[0]["analysis"]) if found else None

    async def save(self, table_id: int, number: int, analysis: Any) -> None:
        await self._database.write(
            "REPLACE INTO reviews SELECT id, ?, ? FROM tables WHERE id = ?",
            *(number, json.dumps(analysis), table_id),
        )
