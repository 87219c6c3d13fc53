"""What commands share: reaching a gateway or a store, printing, and writing a file."""

import json
import stat
import subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from gaiden_cli import remote
from gaiden_cli.processes import LOOPBACK, environment, free_port
from gaiden_platform.settings import load_settings
from gaiden_platform.store import open_store
from tests.commands import GAIDEN, gaiden, printed
from tests.formats.make import SAMPLES

REPLAY = max(SAMPLES.glob("*/replay.jsonl"))
CUT = None, None
ADA = 200, [{"account": "a", "name": "Ada"}]


class Scripted(BaseHTTPRequestHandler):
    """Gives the server's answers in turn, and the last one from then on."""

    def answer(self):
        answers = self.server.answers
        self.server.heard.append(self.rfile.read(int(self.headers.get("content-length", 0))))
        status, body = answers.pop(0) if len(answers) > 1 else answers[0]
        if status:
            self.send_response_only(status)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    do_GET = do_POST = answer  # noqa: N815


@pytest.fixture
def gateway(adopt, monkeypatch):
    monkeypatch.setattr(remote, "PAUSE_S", 0)
    with HTTPServer((LOOPBACK, 0), Scripted) as server:
        server.heard = []
        adopt({"GAIDEN_URL": f"http://{LOOPBACK}:{server.server_port}", "GAIDEN_TOKEN": "token"})
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def give():
    return gaiden("player", "give", "Ada", "gold", "--slot", 1, "--reason", "Lost")


def test_the_same_bytes_are_sent_again_while_a_gateway_is_busy(gateway):
    gateway.answers = [ADA, (502, ""), (503, ""), (504, ""), CUT, (200, None)]

    assert give().code == 0
    assert gateway.heard[1:] == [gateway.heard[1]] * 5


@pytest.mark.parametrize(
    ("answer", "resend_s", "in_doubt"),
    [((503, ""), 0, True), (CUT, 0, True), ((500, ""), 30, True), ((409, ""), 30, False)],
)
def test_a_gift_that_is_given_up_on_says_if_it_is_in_doubt(gateway, monkeypatch, answer, resend_s, in_doubt):
    monkeypatch.setattr(remote, "RESEND_S", resend_s)
    gateway.answers = [ADA, answer]

    done = give()

    assert (done.code, len(gateway.heard), "may have been given" in done.err) == (2, 2, in_doubt)


def test_a_refused_connection_is_not_tried_again(monkeypatch):
    monkeypatch.setattr(remote, "PAUSE_S", None)  # A pause would raise.

    done = gaiden("player", "record", "--url", f"http://{LOOPBACK}:{free_port()}", "--token", "token")

    assert (done.code, "refused" in done.err) == (2, True)


@pytest.mark.parametrize(("older", "cut"), [([], False), ([{"at": 1}], True)])
def test_the_staffs_record_says_when_there_is_more(gateway, older, cut):
    gateway.answers = [(200, [{"at": 3}, {"at": 2}]), (200, older), (200, [])]

    assert ("Raise --last" in printed("player", "record", "--last", 2)) == cut


def test_a_gateways_reason_cannot_steer_the_terminal(gateway):
    gateway.answers = [(400, {"reason": "\x1b[2Jgone"})]

    assert gaiden("player", "record").err.endswith(": ?[2Jgone\n")


@pytest.mark.parametrize("table", ["", "[expect.units]\n"])
def test_a_scenario_cannot_steer_the_terminal(tmp_path, table):
    board = "A . . . . x\n" + ". . . . . .\n" * 7
    (tmp_path / "a.toml").write_text(f'board = """\n{board}"""\n{table}"\\u001b[2J" = 1\n')

    done = gaiden("scenario", tmp_path / "a.toml")

    assert ("?[2J" in done.err, "\x1b[2J" in done.out + done.err) == (True, False)


def test_a_store_that_fails_once_it_is_open_is_bad_input(empty_store):
    with open_store(load_settings(), create=True) as store:
        store.database.execute("DROP TABLE saves")

    done = gaiden("audit")

    assert (done.code, "saves" in done.err, done.err.count("\n")) == (2, True, 1)


def test_a_write_that_fails_leaves_the_old_file_and_no_other(tmp_path):
    (file := tmp_path / "kept.jsonl").write_text("old")
    command = ["prlimit", "--fsize=100", *GAIDEN, "replay", "export", REPLAY, "-o", file]

    done = subprocess.run(command, env=environment({"PYTHONDONTWRITEBYTECODE": "1"}), capture_output=True)

    assert (done.returncode, b"too large" in done.stderr) == (2, True)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_file_that_is_replaced_keeps_its_permissions_and_its_links(tmp_path):
    file, link = tmp_path / "private.jsonl", tmp_path / "link.jsonl"
    file.touch(0o600)
    link.symlink_to(file)

    printed("replay", "export", REPLAY, "-o", link)

    assert file.read_text() == printed("replay", "export", REPLAY)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_backup_is_private_and_replaces_nothing(tmp_path):
    data, file = ("--data", tmp_path / "data"), tmp_path / "a.backup"
    printed("migrate", *data)
    printed("backup", file, *data)

    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "exists" in gaiden("backup", file, *data).err
