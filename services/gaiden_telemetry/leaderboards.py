"""The races' leaderboards. Each is a ranking in the cache, which catches up with the log as it is read.

So a board that was lost, or never made, is rebuilt by its next reader, and nobody else pays for it. A score
holds the position of the settlement that earned it. Names are looked up on each read, and kept nowhere.
"""

import asyncio
from bisect import bisect_left
from collections import defaultdict
from functools import partial

from gaiden_engine.campaign import FACTS
from gaiden_engine.campaign.delve.plans import period_of
from gaiden_engine.campaign.facts.delve import RaceFinished
from gaiden_engine.content.book import Content
from gaiden_engine.protocol import Leaderboard, Standing
from gaiden_platform.cache import Ranking
from gaiden_platform.failures import busy, busy_if_unreadable, not_found
from gaiden_platform.formats import SAVE_SETTLED, Stored, read_entry
from gaiden_platform.ids import DAY_MS, now_ms
from gaiden_platform.messages import ReadLeaderboard
from gaiden_platform.platform import Platform
from gaiden_platform.store.log import PAGE, Cursor

SHOWN = 20
KEPT_S = 15 * DAY_MS / 1000
CLOCK_SKEW_MS = 3_600_000  # The log is in order of time only as far as the replicas' clocks agree.
_POSITIONS, _MOST_ACTIONS = 2**40, 2**13 - 1  # Within these, a score is exact in Redis's floats.
_FINISHED = FACTS.names[RaceFinished]


def _finishes(record: Stored) -> list[tuple[str, RaceFinished]]:
    """With whose they are. A bot's account is never ranked."""
    if _FINISHED.encode() not in record.state:
        return []
    entry = read_entry(record.state)
    with busy_if_unreadable(record.stream):
        facts = FACTS.unpack(fact for fact in entry.facts if fact[0] == _FINISHED)
    return [(entry.account, fact) for fact in facts if isinstance(fact, RaceFinished) and not entry.bot]


def _mark(cursor: Cursor) -> str:
    return f"{cursor.position}/{cursor.mark}"


class Leaderboards:
    def __init__(self, platform: Platform, content: Content) -> None:
        self._cache, self._log, self._database = platform.cache, platform.store.saves, platform.store.database
        self._races = {way.id: way for way in content.ways.values() if way.kind == "race"}
        self._catching_up: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def read(self, request: ReadLeaderboard) -> Leaderboard:
        if request.way not in self._races:
            raise not_found("race")
        way, now = self._races[request.way], now_ms()
        period = period_of(way, now // DAY_MS) - way.days * request.previous
        async with self._catching_up[way.id]:
            ranking = await self._caught_up(way.id, period, request.account)
        places = [*enumerate(ranking.top)]
        if ranking.own and ranking.own[0] >= SHOWN:
            places.append((ranking.own[0], (request.account, ranking.own[1])))
        return {
            "way": way.id,
            "period": period,
            "seconds_left": max(0, ((period + way.days) * DAY_MS - now) // 1000),
            "entrants": ranking.size,
            "standings": await self._database.reading(partial(self._standings, places, request.account)),
        }

    async def _caught_up(self, way: str, period: int, account: str) -> Ranking:
        key, head = f"race:{way}:{period}", await self._database.reading(self._log.head)
        reached = None
        while True:
            ranking = await self._cache.ranking(key, account, SHOWN)
            if ranking.mark == reached:
                raise busy()  # The cache takes no writes, or the store has been restored to before `head`.
            reached = ranking.mark
            position = await self._database.reading(partial(self._position_of, ranking.mark))
            if position is not None and position >= head:
                return ranking
            until, scores = await self._database.reading(partial(self._next_page, way, period, position))
            await self._cache.rank(
                key, "" if position is None else ranking.mark, _mark(until), scores, KEPT_S
            )
            await asyncio.sleep(0)  # An embedded store's reads never yield to the players.

    # The rest block.

    def _record(self, position: int) -> Stored:
        return self._log.page(position - 1, 1)[0]

    def _cursor(self, position: int) -> Cursor:
        there = self._log.page(position - 1, 1) if position else []
        return Cursor.at(there[0]) if there else Cursor()

    def _position_of(self, mark: str) -> int | None:
        """None if there is no board, or if it was made from a store that has since been restored."""
        position = int(mark.partition("/")[0] or 0)
        return position if mark == _mark(self._cursor(position)) else None

    def _next_page(self, way: str, period: int, after: int | None) -> tuple[Cursor, dict[str, int]]:
        head = self._log.head()
        if after is None:
            opens = period * DAY_MS - CLOCK_SKEW_MS
            after = bisect_left(
                range(1, head + 1), opens, key=lambda at: read_entry(self._record(at).state).at
            )
        page = self._log.page(after, PAGE, (SAVE_SETTLED,))
        scores: dict[str, int] = {}
        for record in page:
            for account, finish in _finishes(record):
                if (finish.way, finish.period) == (way, period):
                    score = min(finish.actions, _MOST_ACTIONS) * _POSITIONS + record.position
                    scores[account] = min(score, scores.get(account, score))
        return self._cursor(page[-1].position if len(page) == PAGE else head), scores

    def _standings(self, places: list[tuple[int, tuple[str, int]]], asker: str) -> list[Standing]:
        accounts = [asker, *(account for _, (account, _) in places)]
        rows = self._database.execute(
            f"SELECT id, name FROM accounts WHERE id IN ({', '.join('?' * len(accounts))}) "
            "AND NOT EXISTS (SELECT 1 FROM bans WHERE account = id)",
            *accounts,
        )
        names = {row["id"]: row["name"] for row in rows}
        return [
            {
                "rank": place + 1,
                "name": names.get(account),
                "own": account == asker,
                "actions": finish.actions,
                "matches": [*finish.matches],
            }
            for place, (account, score) in places
            for _, finish in _finishes(self._record(score % _POSITIONS))
        ]
