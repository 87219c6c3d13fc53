"""Every edition of the content that has been played, kept for the matches that name it."""

import asyncio

from cachetools import LRUCache

from gaiden_content import Edition, edition_of
from gaiden_platform.failures import busy_if_unreadable, not_found
from gaiden_platform.store.database import Database


class Editions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._loaded: LRUCache[str, Edition] = LRUCache(4)
        self._loading = asyncio.Lock()  # Or each match of a rush would read, and keep, a copy of its own.

    async def keep(self, edition: Edition) -> None:
        sql = "INSERT INTO editions VALUES (?, ?) ON CONFLICT DO NOTHING"
        await self._database.change(sql, edition.digest, edition.json)
        self._loaded[edition.digest] = edition

    def edition(self, digest: str) -> Edition:
        """Blocks. Raises Refused if there is none."""
        if digest not in self._loaded:
            self._loaded[digest] = self._load(digest)
        return self._loaded[digest]

    async def read(self, digest: str) -> Edition:
        if digest not in self._loaded:
            async with self._loading:
                if digest not in self._loaded:
                    with busy_if_unreadable(digest):
                        self._loaded[digest] = await self._database.reading(lambda: self._load(digest))
        return self._loaded[digest]

    async def json(self, digest: str) -> bytes:
        """Anyone may ask for this, so it neither parses an edition nor pushes out those in play."""
        return await self._database.reading(lambda: self.unparsed(digest))

    def unparsed(self, digest: str) -> bytes:
        """Blocks. Raises Refused if there is none."""
        rows = self._database.execute("SELECT json FROM editions WHERE digest = ?", digest)
        if not rows:
            raise not_found("content")
        return bytes(rows[0]["json"])

    def _load(self, digest: str) -> Edition:
        return edition_of(self.unparsed(digest))
