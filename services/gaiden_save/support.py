"""What staff do for players, and to them: find, read a ledger, give and ban."""

import re

from gaiden_content import Edition
from gaiden_engine.campaign import FACTS, balances, ledger
from gaiden_engine.core.ruleset import Refused
from gaiden_platform.bus import Handlers
from gaiden_platform.failures import busy_if_unreadable, not_found
from gaiden_platform.formats import read_entry, read_step
from gaiden_platform.ids import is_id, now_ms
from gaiden_platform.names import folded
from gaiden_platform.store import Store
from gaiden_platform.store.database import Row
from gaiden_platform.support_messages import (
    Action,
    Dossier,
    FindPlayers,
    GiveGift,
    Ledger,
    Line,
    LookAtPlayer,
    Player,
    ReadLedger,
    ReadRecord,
    SetBan,
)
from gaiden_save.record import Deed, Record
from gaiden_save.saves import Saves

MOST_FOUND = 20
RECORDS_A_PAGE = 50

_PLAYERS = "SELECT *, EXISTS (SELECT 1 FROM bans WHERE account = id) AS banned FROM accounts WHERE "


class Support:
    def __init__(self, store: Store, saves: Saves, edition: Edition) -> None:
        self._store = store
        self._database = store.database
        self._saves = saves
        self._edition = edition
        self._record = Record(store.database)
        self._items = {folded(item.name): item.id for item in edition.content.items.values()}

    def handlers(self) -> Handlers:
        return {
            FindPlayers: self.find,
            LookAtPlayer: self.look,
            ReadLedger: self.ledger,
            GiveGift: self.give,
            SetBan: self.set_ban,
            ReadRecord: self.record,
        }

    async def find(self, request: FindPlayers) -> list[Player]:
        """By a part of a name, shortest first, or by the id of an account, a save or a match."""
        text = folded(request.text)
        if is_id(text):
            accounts = await self._accounts_behind(text)
            rows = await self._database.select(
                f"{_PLAYERS} id IN ({', '.join('?' * len(accounts))})", *accounts
            )
        else:
            rows = await self._database.select(
                f"{_PLAYERS} folded_name LIKE ? ESCAPE '!' ORDER BY length(folded_name), folded_name LIMIT ?",
                f"%{re.sub('([%_!])', lambda sign: '!' + sign[0], text)}%",
                MOST_FOUND,
            )
        # The text may be a name, which must be erasable, so the record says who was found instead.
        await self._record.note(Deed(request.staff, "find", detail=" ".join(row["id"] for row in rows)))
        return [*map(_player, rows)]

    async def look(self, request: LookAtPlayer) -> Dossier:
        account = request.account
        player = await self._player(account)
        await self._record.note(Deed(request.staff, "look", account))
        saves = await self._saves.slotted(account)
        slots = [dict(await self._saves.slot(account, save)) if save else None for save in saves]
        return Dossier(player, slots, self._edition.digest, await self._record.changes_to(account))

    async def ledger(self, request: ReadLedger) -> Ledger:
        save = await self._save_in(request.account, request.slot)
        await self._record.note(Deed(request.staff, "ledger", request.account, f"save {save}"))
        book = await self._saves.own(request.account, save)
        held, end = balances(book.state), min(request.before or book.version + 1, book.version + 1)
        start = max(end - RECORDS_A_PAGE, 0)
        lines: list[Line] = []
        for record in await self._store.saves.read(save, start, end - start):
            entry = read_entry(record.state)
            with busy_if_unreadable(save):
                facts = FACTS.unpack(entry.facts)
            for fact in facts:
                lines += (Line(record.originator_version, entry.at, *change) for change in ledger(fact))
        return Ledger(save, held, lines[::-1], start)

    async def give(self, request: GiveGift) -> None:
        gift, account, id = request.gift, request.account, f"{request.account}/{request.gift.id}"
        save = await self._save_in(account, gift.slot)
        asset = self._items.get(folded(gift.item), folded(gift.item))
        deed = Deed(request.staff, "give", account, f"{gift.amount} {asset} to save {save}")
        await self._record.carry_out(
            id,
            deed,
            gift.reason,
            lambda: self._saves.give(account, save, f"gift/{gift.id}", asset, gift.amount),
        )

    async def set_ban(self, request: SetBan) -> list[str]:
        ban, account = request.ban, request.account
        player = await self._player(account)

        async def impose() -> None:
            if player.staff:
                raise Refused("is_staff", "That account is staff. Run `gaiden staff revoke` on it first.")
            await self._database.change("INSERT INTO bans VALUES (?) ON CONFLICT DO NOTHING", account)
            # Expired rather than deleted, so that a repeated request can still name them to the gateways.
            await self._database.change("UPDATE sessions SET expires = 0 WHERE account = ?", account)

        async def lift() -> None:
            await self._database.change("DELETE FROM bans WHERE account = ?", account)

        deed = Deed(request.staff, "ban" if ban.banned else "unban", account)
        await self._record.carry_out(f"{account}/{ban.id}", deed, ban.reason, impose if ban.banned else lift)
        ended = await self._database.select(
            "SELECT key FROM sessions WHERE account = ? AND expires = 0", account
        )
        return [row["key"] for row in ended]

    async def record(self, request: ReadRecord) -> list[Action]:
        return await self._record.before(request.before or now_ms() + 1)

    async def _accounts_behind(self, id: str) -> list[str]:
        owners = [read_entry(record.state).account for record in await self._store.saves.read(id, limit=1)]
        launches = [read_step(record.state).launch for record in await self._store.matches.read(id, limit=1)]
        return [id, *owners, *(account for launch in launches if launch for account in launch.seats)]

    async def _player(self, account: str) -> Player:
        if rows := await self._database.select(f"{_PLAYERS} id = ?", account):
            return _player(rows[0])
        raise not_found("player")

    async def _save_in(self, account: str, slot: int) -> str:
        if save := dict(enumerate(await self._saves.slotted(account))).get(slot):
            return save
        raise not_found("save")


def _player(row: Row) -> Player:
    return Player(
        row["id"], row["name"], row["created"], *(bool(row[flag]) for flag in ("bot", "staff", "banned"))
    )
