import aiohttp
import pytest

from gaiden_content import shipped
from gaiden_site import ROOT
from tests.resending import visitor
from tests.services.plays import GUARD, launched

ELSEWHERE = {"origin": "https://elsewhere.example"}
DEEP = "[" * 9 + "]" * 9


@pytest.fixture
def http(game):
    with visitor(game.url) as client:
        client.post("/api/guest").raise_for_status()
        yield client


def test_every_service_has_probes_and_metrics(game, http):
    for service in game.services.values():
        for path in ("/healthz", "/readyz", "/metrics"):
            assert http.get(service.url + path).status_code == 200
    assert http.get("/readyz", headers={"x-forwarded-for": "127.0.1.1"}).status_code == 404
    assert "/api/saves/{save}/orders" in http.get("/schema/openapi.json").json()["paths"]


@pytest.mark.parametrize(("offered", "sent"), [("gzip, br", "br"), ("br;q=0, gzip", "gzip"), ("", None)])
def test_the_page_comes_in_the_best_encoding_on_offer(http, offered, sent):
    page = http.get("/", headers={"accept-encoding": offered})

    assert (page.headers.get("content-encoding"), page.content) == (sent, (ROOT / "index.html").read_bytes())
    assert page.headers["cache-control"] == "no-cache"
    assert "script-src 'self' 'wasm-unsafe-eval';" in page.headers["content-security-policy"]
    again = http.get("/", headers={"accept-encoding": offered, "if-none-match": page.headers["etag"]})
    assert again.status_code == 304


def test_assets_and_content_never_change(http):
    wasm = http.get(f"/{next(ROOT.glob('assets/*/*.wasm')).relative_to(ROOT)}")
    content = http.get(f"/content/{shipped().digest}.json")

    assert wasm.headers["content-type"] == "application/wasm"
    assert content.content == shipped().json
    assert all("immutable" in response.headers["cache-control"] for response in (wasm, content))


@pytest.mark.parametrize(
    "path",
    ["/assets/%2e%2e/%2e%2e/__init__.py", "/nothing", "/content/0123456789abcdef.json", "/api/saves/x"],
)
def test_what_is_not_there_is_not_found(http, path):
    response = http.get(path)

    assert (response.status_code, response.json()["code"]) == (404, "not_found")
    assert response.headers["cache-control"] == "no-store"


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/api/saves", "", 400),
        ("/api/saves", "{", 400),
        ("/api/saves", b"\xff\xfe", 400),
        ("/api/saves", '{"id": "a", "slot": "0", "party": []}', 400),
        ("/api/saves", '{"id": "", "slot": 0, "party": []}', 400),
        ("/api/saves", "[" * 8000, 400),
        ("/api/saves", " " * 9000, 413),
        ("/api/login", '{"name": "\\ud800", "password": "12345678"}', 400),
        ("/api/me/settings", f'{{"a": {DEEP}}}', 400),
        ("/api/me/settings", "[]", 400),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_body_is_refused_with_a_reason(http, path, body, status):
    response = http.request("PUT" if path.endswith("settings") else "POST", path, content=body)

    assert (response.status_code, response.json()["type"]) == (status, "failure")


def test_a_visit_renews_the_cookie_but_a_call_that_might_cross_a_login_does_not(http):
    cookie = http.cookies["gaiden_session"]

    assert "set-cookie" not in http.get("/api/me").headers
    for response in (http.get("/api/me?renew=true"), http.post("/api/guest")):
        parts = set(response.headers["set-cookie"].split("; "))
        assert {f"gaiden_session={cookie}", f"Max-Age={400 * 86_400}", "HttpOnly"} <= parts


def test_another_site_may_not_call(game, http):
    assert http.delete("/api/me", headers=ELSEWHERE).status_code == 403
    assert http.get("/api/me", headers={"origin": game.url}).status_code == 200


async def test_another_site_may_not_open_a_socket(game, player):
    async with player.http.ws_connect(f"{game.url}/ws", headers=ELSEWHERE) as socket:
        assert (await socket.receive_json())["code"] == "forbidden"


async def test_a_socket_survives_nonsense_but_not_a_huge_message(game, player):
    _, match = await launched(player)
    async with player.http.ws_connect(f"{game.url}/ws") as socket:
        for text in ("", "{", "null", DEEP, "[" * 8000, '{"type": []}', '{"type": "command", "id": 1}'):
            await socket.send_str(text)
            assert (await socket.receive_json())["code"] == "invalid"
        guard = {"type": "command", "match": match, "id": "a", "version": 0, "command": GUARD}
        await socket.send_json(guard)
        while (answer := await socket.receive_json()).get("code") == "busy":
            await socket.send_json(guard)
        assert answer["version"] == 1

        await socket.send_str(" " * 9000)
        assert (await socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
