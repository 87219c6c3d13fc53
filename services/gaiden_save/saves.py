"""The only writer of a save. It launches battles, applies trades and settles outcomes, each exactly once."""

from collections.abc import Sequence
from typing import Any

import msgspec

from gaiden_content import Edition
from gaiden_engine import campaign
from gaiden_engine.campaign import FACTS, ORDERS, Fact, gifts
from gaiden_engine.core.dice import Dice
from gaiden_engine.core.ruleset import Outcome, Refused, fold
from gaiden_engine.protocol import SLOTS, Receipt, Slot
from gaiden_platform.failures import busy, busy_if_unreadable, not_found, stale
from gaiden_platform.formats import (
    SAVE_CREATED,
    SAVE_DELETED,
    SAVE_ORDERED,
    SAVE_SETTLED,
    Ending,
    Entry,
    Launch,
    encode,
    read_entry,
)
from gaiden_platform.ids import new_id, new_seed, now_ms, save_id, today
from gaiden_platform.journal import Journal
from gaiden_platform.messages import (
    CreateSave,
    DeleteSave,
    EnsureMatch,
    PlaceOrder,
    PriceOrder,
    SettleMatch,
    ViewSave,
)
from gaiden_platform.platform import Platform
from gaiden_platform.shards import Shards
from gaiden_platform.store.database import Pending
from gaiden_save.book import GIFT, SNAPSHOT_EVERY, Book, keep_snapshot, load_book


class Saves:
    """A book may change across any `await`, so each method fetches it again after one."""

    def __init__(self, platform: Platform, edition: Edition, shards: Shards) -> None:
        self._store = platform.store
        self._bus = platform.bus
        self._edition = edition
        self.journal = Journal(shards, lambda id: load_book(self._store, id), platform.settings)

    async def create(self, request: CreateSave) -> bytes:
        id = save_id(request.account, request.id)
        slots = await self.slotted(request.account)
        if id not in slots:
            if slots[request.slot]:
                raise _slot_taken()
            book = await self.journal.get(id)
            if book is None:
                facts = campaign.new_game(self._edition.content, request.party, Dice(new_seed()))
                await self._record(Book(id, request.account, request.bot), SAVE_CREATED, facts)
            elif book.deleted:
                raise not_found("save")
            sql = "INSERT INTO slots VALUES (?, ?, ?) ON CONFLICT DO NOTHING"
            await self._store.database.change(sql, request.account, request.slot, id)
            if id not in await self.slotted(request.account):
                await self.delete(DeleteSave(request.account, id))
                raise _slot_taken()
        return await self.view(ViewSave(request.account, id))

    async def view(self, request: ViewSave) -> bytes:
        book = await self.own(request.account, request.save)
        if (match := book.match) and (ending := await self._ensure_match(book)):
            await self.settle(SettleMatch(book.id, match, ending))
        book = await self.own(request.account, request.save)
        view = {"save": book.id, "version": book.version, "content": self._edition.digest}
        view |= {"match": book.match, "state": book.state, "played_s": book.played_ms // 1000}
        return msgspec.json.encode(view)

    async def delete(self, request: DeleteSave) -> None:
        book = await self.journal.get(request.save)
        if book is None or book.account != request.account:
            raise not_found("save")
        # The slot goes first, so that a crash cannot leave it filled with a save that will not open.
        await self._store.database.change("DELETE FROM slots WHERE save = ?", book.id)
        if (book := await self.journal.get(request.save)) and not book.deleted:
            await self._record(book, SAVE_DELETED, [])

    async def place(self, request: PlaceOrder) -> Receipt:
        order = ORDERS.parse(request.order)
        version = (await self.own(request.account, request.save)).version
        if earlier := await self._store.saves.find(request.save, request.id):
            return await self._receipt(request, earlier[0], read_entry(earlier[1]))
        if version < request.version:
            await self.journal.refuse_ahead(request.save, "save", version)
        if version != request.version:
            raise stale("save", version)
        book = await self.own(request.account, request.save)
        trade = None
        if book.version == version and campaign.is_trade(order):
            trade = await self._bus.ask(PriceOrder(book.state, request.order))
            book = await self.own(request.account, request.save)
        if book.version != version:
            return await self.place(request)  # Overtaken, perhaps by its own twin.
        if trade:
            with busy_if_unreadable(book.id):
                facts = FACTS.unpack(trade.facts)
            entry = await self._record(book, SAVE_ORDERED, facts, request, trade.content)
        else:
            facts = campaign.decide(self._edition.content, book.state, order, Dice(new_seed()), today())
            entry = await self._record(book, SAVE_ORDERED, facts, request)
        return await self._receipt(request, version + 1, entry)

    async def give(self, account: str, save: str, id: str, asset: str, amount: int) -> None:
        """A gift from staff, once for each id. It is stored as an order that no player can place."""
        version = (await self.own(account, save)).version
        if await self._store.saves.find(save, id):
            return
        book = await self.own(account, save)
        if book.version != version:
            raise busy()  # Overtaken, perhaps by its own twin.
        facts = gifts.give(self._edition.content, book.state, asset, amount)
        await self._record(book, SAVE_ORDERED, facts, PlaceOrder(account, save, id, version, GIFT))

    async def settle(self, request: SettleMatch) -> None:
        """Pays a save, deleted or not, for the match that it is waiting for. Any other is already paid."""
        book = await self.journal.get(request.save)
        if book is None or book.match != request.match:
            return
        edition = await self._store.editions.read(book.match_content)
        book = await self.journal.get(request.save)
        if book and book.match == request.match:
            outcome = Outcome(request.ending.result, request.ending.won, request.ending.details)
            with busy_if_unreadable(request.match):
                facts = campaign.settle(edition.content, book.state, outcome, Dice(new_seed()), request.match)
            await self._record(book, SAVE_SETTLED, facts, content=edition.digest)

    async def slotted(self, account: str) -> list[str | None]:
        """The save in each slot."""
        rows = await self._store.database.select("SELECT slot, save FROM slots WHERE account = ?", account)
        saves = {row["slot"]: row["save"] for row in rows}
        return [saves.get(slot) for slot in range(SLOTS)]

    async def slot(self, account: str, save: str) -> Slot:
        book = await self.own(account, save)
        return {"save": save, "summary": campaign.summary(book.state), "played_s": book.played_ms // 1000}

    async def own(self, account: str, save: str) -> Book:
        book = await self.journal.get(save)
        if book is None or book.account != account or book.deleted:
            raise not_found("save")
        return book

    async def _receipt(self, request: PlaceOrder, version: int, entry: Entry) -> Receipt:
        if entry.launched:
            book = await self.own(request.account, request.save)
            if book.match == entry.launched:
                await self._ensure_match(book)
        return {"version": version, "facts": entry.facts, "match": entry.launched}

    async def _ensure_match(self, book: Book) -> Ending | None:
        battle = book.state.battle
        assert battle and book.match
        launch = Launch(battle.ruleset, book.match_content, battle.setup, [book.account], book.id, book.bot)
        return await self._bus.ask(EnsureMatch(book.match, launch))

    async def _record(
        self,
        book: Book,
        topic: str,
        facts: Sequence[Fact],
        order: PlaceOrder | None = None,
        content: str = "",
    ) -> Entry:
        asked: dict[str, Any] | None = order.order if order else None
        entry = Entry(
            now_ms(), book.account, book.bot, content or self._edition.digest, asked, FACTS.pack(facts)
        )
        try:
            before = book.state.battle
            after = fold(book.state, facts).battle
            entry.settled = book.match if topic == SAVE_SETTLED else None
            entry.launched = new_id() if after and not (before and before.number == after.number) else None
            book.absorb(topic, entry)
            record = Pending(book.id, book.version, topic, encode(entry), order.id if order else None)
            snapshot = encode(book) if (book.version + 1) % SNAPSHOT_EVERY == 0 else None
        except Exception:
            self.journal.evict(book.id)
            raise
        await self.journal.append(book.id, book, record, None)
        if snapshot:
            await keep_snapshot(self._store, book.id, snapshot)
        return entry


def _slot_taken() -> Refused:
    return Refused("slot_taken", "That slot already holds a save.")
