"""`gaiden player`. It goes through a gateway, because the token says who is to go on the record."""

import secrets
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
import typer

from gaiden_cli.console import Json, print_json, print_table
from gaiden_cli.remote import InDoubt, Remote, Token, Url
from gaiden_engine.protocol import SLOTS
from gaiden_platform.ids import is_id
from gaiden_platform.names import folded
from gaiden_platform.settings import BadInput

app = typer.Typer(help="Find, help and ban players, each on the staff's record.", no_args_is_help=True)

Who = Annotated[str, typer.Argument(help="A player's whole name, or the id of their account, save or match.")]
Reason = Annotated[str, typer.Option(help="Why, for the record.")]
Slot = Annotated[int | None, typer.Option(min=1, max=SLOTS, help="Which save, if the player has several.")]


class Desk:
    def __init__(self, url: str | None, token: str | None) -> None:
        if not url:
            raise BadInput("name a gateway with --url or GAIDEN_URL, such as http://127.0.0.1:8000")
        self._remote = Remote(url, token)

    def ask(self, path: str, body: object = None) -> Any:
        return msgspec.json.decode(self._remote.call(f"/api/staff/{path}", body) or b"null")

    def account(self, who: str) -> str:
        """A part of a name is not enough to act on."""
        found, name = self.ask("players", {"text": who}), folded(who)
        exact = found if is_id(name) else [each for each in found if folded(each["name"]) == name]
        if len(exact) != 1:
            raise BadInput(f"{who!r} is not exactly one player: see `gaiden player find`")
        return str(exact[0]["account"])

    def slot(self, account: str, chosen: int | None) -> int:
        """Players count slots from 1, and the API from 0."""
        if chosen:
            return chosen - 1
        filled = [slot for slot, save in enumerate(self.ask(f"players/{account}")["slots"]) if save]
        if len(filled) != 1:
            raise BadInput(
                "choose a save with --slot: see `gaiden player show`" if filled else "they have no save"
            )
        return filled[0]


@app.command()
def find(
    text: Annotated[str, typer.Argument(help="A part of a name, or the id of an account, save or match.")],
    url: Url = None,
    token: Token = None,
    json: Json = False,
) -> None:
    """List up to twenty players who match."""
    found = Desk(url, token).ask("players", {"text": text})
    if json:
        print_json(found)
    else:
        _print_players(found)


@app.command()
def show(who: Who, url: Url = None, token: Token = None, json: Json = False) -> None:
    """Show a player's saves, and what staff have changed."""
    desk = Desk(url, token)
    dossier = desk.ask(f"players/{desk.account(who)}")
    if json:
        print_json(dossier)
        return
    _print_players([dossier["player"]])
    facts = ["level", "gold", "cleared", "in_battle"]
    saves = [(slot, save) for slot, save in enumerate(dossier["slots"], 1) if save]
    rows = ([slot, save["save"], *map(save["summary"].get, facts)] for slot, save in saves)
    print_table(["slot", "save", *facts], rows, wrap=False)
    if dossier["record"]:
        _print_record(dossier["record"])


@app.command()
def ledger(who: Who, slot: Slot = None, url: Url = None, token: Token = None, json: Json = False) -> None:
    """Print all that a save has gained and lost, oldest first, and what it holds."""
    desk = Desk(url, token)
    account = desk.account(who)
    path = f"players/{account}/ledger?slot={desk.slot(account, slot)}"
    page = newest = desk.ask(path)
    lines = [*page["lines"]]
    while page["older"]:
        page = desk.ask(f"{path}&before={page['older']}")
        lines += page["lines"]
    lines.reverse()
    if json:
        print_json({"save": newest["save"], "balances": newest["balances"], "lines": lines})
        return
    rows = ([_time(line["at"]), line["asset"], f"{line['amount']:+,}", line["reason"]] for line in lines)
    print_table(["time (UTC)", "asset", "change", "reason"], rows)
    print_table(["asset", "held"], newest["balances"].items())


@app.command()
def give(
    who: Who,
    item: Annotated[str, typer.Argument(help="An item's id or name, or gold.")],
    reason: Reason,
    amount: Annotated[int, typer.Argument(min=1)] = 1,
    slot: Slot = None,
    id: Annotated[str, typer.Option(help="Such as a ticket's number. The same id gives only once.")] = "",
    url: Url = None,
    token: Token = None,
    json: Json = False,
) -> None:
    """Grant an item or gold. It enters the save's ledger as a gift."""
    desk = Desk(url, token)
    account, id = desk.account(who), id or secrets.token_hex(8)
    gift = {"id": id, "slot": desk.slot(account, slot), "item": item, "amount": amount, "reason": reason}
    try:
        desk.ask(f"players/{account}/gifts", gift)
    except InDoubt as error:
        raise BadInput(f"{error} (it may have been given; to ask again safely, add --id {id})") from None
    if json:
        print_json({"account": account, **gift})
    else:
        print(f"Gave {amount:,} {item} to {who}.")


@app.command()
def ban(who: Who, reason: Reason, url: Url = None, token: Token = None, json: Json = False) -> None:
    """End a player's sessions and sockets, and refuse their sign-in. A guest has no way back."""
    _set_ban(Desk(url, token), who, reason, json, banned=True)


@app.command()
def unban(who: Who, reason: Reason, url: Url = None, token: Token = None, json: Json = False) -> None:
    """Let a banned player sign in again."""
    _set_ban(Desk(url, token), who, reason, json, banned=False)


@app.command()
def record(
    last: Annotated[int, typer.Option(min=1, help="How many lines.")] = 100,
    url: Url = None,
    token: Token = None,
    json: Json = False,
) -> None:
    """Print what staff have seen and done, newest first."""
    desk = Desk(url, token)
    actions = page = desk.ask("record")
    while page and len(actions) <= last:
        page = desk.ask(f"record?before={page[-1]['at']}")
        actions += page
    if json:
        print_json(actions[:last])
    else:
        _print_record(actions[:last])
        if len(actions) > last:
            print(f"These are the newest {last:,}. Raise --last for more.")


def _set_ban(desk: Desk, who: str, reason: str, json: bool, *, banned: bool) -> None:
    account = desk.account(who)
    desk.ask(f"players/{account}/ban", {"id": secrets.token_hex(8), "banned": banned, "reason": reason})
    words = f"{who} is banned." if banned else f"{who} may sign in again."
    if json:
        print_json({"account": account, "banned": banned})
    else:
        print(words)


def _print_players(players: list[dict[str, Any]]) -> None:
    def row(player: dict[str, Any]) -> list[str]:
        marks = " ".join(mark for mark in ("staff", "bot", "banned") if player[mark])
        return [player["account"], player["name"] or "(guest)", _time(player["created"]), marks]

    print_table(["account", "name", "created (UTC)", ""], map(row, players), wrap=False)


def _print_record(actions: list[dict[str, Any]]) -> None:
    columns = ["staff", "action", "account", "detail", "reason", "outcome"]
    rows = ([_time(action["at"]), *map(action.get, columns)] for action in actions)
    print_table(["time (UTC)", *columns], rows, wrap=False)


def _time(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms // 1000, UTC):%Y-%m-%d %H:%M:%S}"
