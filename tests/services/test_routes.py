"""The gateway's routes in this process, at the real rates, before a service that only refuses."""

from types import SimpleNamespace

import httpx
import pytest

from gaiden_engine.core.ruleset import Refused
from gaiden_gateway.api import Api
from gaiden_gateway.rooms import Rooms
from gaiden_gateway.sessions import COOKIE, Sessions, new_cookie
from gaiden_platform import web
from gaiden_platform.ids import DAY_MS, new_id, now_ms
from gaiden_platform.messages import Identity
from gaiden_platform.platform import connect
from gaiden_platform.settings import Settings

pytestmark = pytest.mark.filterwarnings("ignore::litestar.exceptions.LitestarDeprecationWarning")

CREDENTIALS = {"name": "Ada", "password": "correct horse"}


@pytest.fixture
async def gateway(tmp_path):
    async def ask(request):
        raise Refused(gateway.answer, "")

    async with connect(Settings(data=str(tmp_path), origins="https://game.example/"), "test") as here:
        here.bus.ask = ask
        sessions, (cookie, key) = Sessions(here), new_cookie()
        sessions.admit(key, Identity(new_id(), False, False, now_ms() + DAY_MS))
        here.routes += [Api(here, sessions).router(), *Rooms(here, sessions).routes()]
        transport = httpx.ASGITransport(web._application(here))
        async with httpx.AsyncClient(
            transport=transport, base_url="http://pod", cookies={COOKIE: cookie}
        ) as http:
            gateway = SimpleNamespace(http=http, answer="busy")
            yield gateway


async def test_a_try_that_is_busy_is_given_back_unless_it_may_have_gained_something(gateway):
    async def codes(answer, tries, method, path, body=None):
        gateway.answer = answer
        return [(await gateway.http.request(method, path, json=body)).json()["code"] for _ in range(tries)]

    for most, *request in [
        (5, "GET", "/api/me/export"),
        (10, "POST", "/api/login", CREDENTIALS),
        (10, "POST", "/api/rooms", {"id": "a", "ruleset": "outbreak", "choice": {}}),
    ]:
        assert await codes("busy", 31, *request) == ["busy"] * 31
        assert await codes("no", most + 1, *request) == ["no"] * most + ["too_fast"]
    assert await codes("busy", 11, "POST", "/api/rooms/join", {"code": "AAAA"}) == ["busy"] * 10 + [
        "too_fast"
    ]


async def test_a_listed_origin_passes_a_proxy_that_rewrites_the_host_but_gets_no_cors(gateway):
    listed = await gateway.http.get("/api/me", headers={"origin": "https://game.example"})
    other = await gateway.http.get("/api/me", headers={"origin": "https://game.example.net"})

    assert (listed.json()["code"], other.json()["code"]) == ("busy", "forbidden")
    assert "access-control-allow-origin" not in listed.headers
