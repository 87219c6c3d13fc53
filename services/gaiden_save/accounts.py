"""Accounts and their sessions. Names and credentials are here alone, in rows that can be erased."""

import asyncio
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from eventsourcing.persistence import IntegrityError

from gaiden_engine.core.ruleset import Refused
from gaiden_engine.protocol import Profile
from gaiden_platform import messages
from gaiden_platform.failures import busy, invalid, unauthorized
from gaiden_platform.formats import read_entry
from gaiden_platform.ids import DAY_MS, new_id, now_ms
from gaiden_platform.messages import Identity
from gaiden_platform.names import folded, tidy
from gaiden_platform.platform import Platform
from gaiden_platform.store.database import Row
from gaiden_save.links import Links
from gaiden_save.saves import Saves

T = TypeVar("T")

NAME_LENGTHS = range(3, 25)
PASSWORD_LENGTHS = range(8, 129)
HASHES_AT_ONCE = 2  # Each takes 64 MB.
MOST_HASHES_WAITING = 32
SCRUB_TRIES = 20
SCRUB_PAUSE_S = 0.05

#: A guest with no session at the given time can never be signed in to again. This one also has nothing.
_ABANDONED = (
    "name IS NULL AND NOT EXISTS (SELECT 1 FROM sessions WHERE account = accounts.id AND expires >= ?)"
) + "".join(
    f" AND NOT EXISTS (SELECT 1 FROM {table} WHERE account = accounts.id)"
    for table in ("slots", "match_seats", "links", "bans", "staff_actions")
)


class Passwords:
    def __init__(self) -> None:
        self._hasher = PasswordHasher()
        self._turns = asyncio.Semaphore(HASHES_AT_ONCE)
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._in_turn(self._hasher.hash, password)

    async def matches(self, hashed: str, password: str) -> bool:
        with suppress(VerificationError):
            return await self._in_turn(lambda typed: self._hasher.verify(hashed, typed), password)
        return False

    async def _in_turn(self, work: Callable[[str], T], password: str) -> T:
        if self._waiting >= MOST_HASHES_WAITING:
            raise busy()
        self._waiting += 1
        try:
            async with self._turns:
                return await asyncio.to_thread(work, unicodedata.normalize("NFKC", password))
        finally:
            self._waiting -= 1


class Accounts:
    def __init__(self, platform: Platform, saves: Saves, content: str) -> None:
        self._store = platform.store
        self._database = platform.store.database
        self._saves = saves
        self._content = content
        self._session_ms = round(platform.settings.session_days * DAY_MS)
        self._passwords = Passwords()

    async def create_guest(self, request: messages.CreateGuest) -> Identity:
        sql = "INSERT INTO accounts (id, created, bot) VALUES (?, ?, ?) RETURNING *"
        (account,) = await self._database.change(sql, new_id(), now_ms(), request.bot)
        return await self._begin_session(request.session, account)

    async def log_in(self, request: messages.LogIn) -> Identity:
        rows = await self._database.select(
            "SELECT * FROM accounts WHERE folded_name = ?", folded(request.name)
        )
        if not rows or not await self._passwords.matches(rows[0]["password"], request.password):
            raise Refused("wrong_password", "That name and password do not match an account.")
        return await self._begin_session(request.session, rows[0])

    async def identify(self, request: messages.Identify) -> Identity:
        now = now_ms()
        rows = await self._database.select(
            "SELECT id, bot, staff, expires FROM sessions JOIN accounts ON id = account "
            "WHERE key = ? AND expires > ? AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.account = id)",
            request.session,
            now,
        )
        if not rows:
            raise unauthorized()
        expires = rows[0]["expires"]
        if expires < now + self._session_ms - min(DAY_MS, self._session_ms // 10):
            expires = now + self._session_ms
            await self._database.change(
                "UPDATE sessions SET expires = ? WHERE key = ?", expires, request.session
            )
        return _identity(rows[0], expires)

    async def log_out(self, request: messages.LogOut) -> list[str]:
        sql = "DELETE FROM sessions WHERE account = ? AND key = coalesce(?, key) RETURNING key"
        ended = await self._database.change(sql, request.account, request.session)
        sql = f"DELETE FROM accounts WHERE id = ? AND {_ABANDONED}"
        await self._database.change(sql, request.account, now_ms())
        return [row["key"] for row in ended]

    async def sweep(self) -> None:
        """Drops the sessions that have expired, and with them the guests who never played."""
        now, expired = now_ms(), "FROM sessions WHERE expires < ?"
        sql = f"DELETE FROM accounts WHERE id IN (SELECT account {expired}) AND {_ABANDONED}"
        await self._database.change(sql, now, now)
        await self._database.change(f"DELETE {expired}", now)
        await self._scrub()  # For an erasure that a backup held up.

    async def register(self, request: messages.Register) -> None:
        name = tidy(request.name)
        if len(name) not in NAME_LENGTHS or not name.isprintable():
            raise invalid(f"A name has {NAME_LENGTHS[0]} to {NAME_LENGTHS[-1]} printable characters.")
        if len(request.password) not in PASSWORD_LENGTHS:
            raise invalid(f"A password has {PASSWORD_LENGTHS[0]} to {PASSWORD_LENGTHS[-1]} characters.")
        sql = (
            "UPDATE accounts SET name = ?, folded_name = ?, password = ? "
            "WHERE id = ? AND name IS NULL RETURNING id"
        )
        hashed = await self._passwords.hash(request.password)
        try:
            if await self._database.change(sql, name, folded(name), hashed, request.account):
                return
        except IntegrityError:
            raise Refused("name_taken", "Another player has that name.") from None
        account = await self._account(request.account)
        if account["name"] != name or not await self._passwords.matches(
            account["password"], request.password
        ):
            raise Refused("registered", "This account already has a name and password.")

    async def keep_settings(self, request: messages.KeepSettings) -> None:
        await self._database.change(
            "UPDATE accounts SET settings = ? WHERE id = ?", request.json, request.account
        )

    async def profile(self, request: messages.ReadProfile) -> bytes:
        account = await self._account(request.account)
        slots = await self._saves.slotted(request.account)
        profile: Profile = {
            "account": request.account,
            "name": account["name"],
            "staff": bool(account["staff"]),
            "settings": msgspec.json.decode(account["settings"]),
            "slots": [await self._saves.slot(request.account, save) if save else None for save in slots],
            "content": self._content,
        }
        return msgspec.json.encode(profile)

    async def export(self, request: messages.ExportAccount) -> bytes:
        saves = filter(None, await self._saves.slotted(request.account))
        return msgspec.json.encode(
            {
                "profile": msgspec.Raw(await self.profile(messages.ReadProfile(request.account))),
                "created": (await self._account(request.account))["created"],
                "saves": [await self._export_save(request.account, save) for save in saves],
                "links": await Links(self._database).of(request.account),
            }
        )

    async def erase(self, request: messages.EraseAccount) -> list[str]:
        """The streams stay, under ids that no longer lead to anyone."""
        for save in filter(None, await self._saves.slotted(request.account)):
            await self._saves.delete(messages.DeleteSave(request.account, save))
        await Links(self._database).end_all(request.account)
        await self._database.change("UPDATE staff_actions SET reason = '' WHERE account = ?", request.account)
        sql = "DELETE FROM accounts WHERE id = ? RETURNING name"
        if any(row["name"] for row in await self._database.change(sql, request.account)):
            await self._scrub()
        return await self.log_out(messages.LogOut(request.account, None))

    async def _scrub(self) -> None:
        """Outlasts a passing reader, while others write."""
        for _ in range(SCRUB_TRIES):
            if await self._database.writing(self._database.scrub):
                return
            await asyncio.sleep(SCRUB_PAUSE_S)

    async def _export_save(self, account: str, save: str) -> dict[str, Any]:
        view = await self._saves.view(messages.ViewSave(account, save))
        history = [
            {"topic": record.topic, **msgspec.structs.asdict(read_entry(record.state))}
            for record in await self._store.saves.read(save)
        ]
        return {"now": msgspec.Raw(view), "history": history}

    async def _account(self, id: str) -> Row:
        if rows := await self._database.select("SELECT * FROM accounts WHERE id = ?", id):
            return rows[0]
        raise unauthorized()

    async def _begin_session(self, key: str, account: Row) -> Identity:
        expires = now_ms() + self._session_ms
        await self._database.change("INSERT INTO sessions VALUES (?, ?, ?)", key, account["id"], expires)
        # Asked second, so that a ban at the same moment either shows here or finds this session.
        if await self._database.select("SELECT 1 FROM bans WHERE account = ?", account["id"]):
            await self.log_out(messages.LogOut(account["id"], key))
            raise Refused("banned", "This account has been banned.")
        return _identity(account, expires)


def _identity(account: Row, expires: int) -> Identity:
    return Identity(account["id"], bool(account["bot"]), bool(account["staff"]), expires)
