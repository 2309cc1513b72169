"""Nobody gets in who wasn't asked."""

import os
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from referee import Invalid
from referee_phones import limits
from referee_phones.server import Server
from support.phones import new_table


def turned_away(response):
    return 400 <= response.status_code < 500 and "Ann" not in response.text and "Star Realms" not in response.text


def test_each_address_has_a_secret_of_its_own(serve, tmp_path, home):
    served = serve(save=tmp_path / "game.toml")
    secrets = [served.path(name).split("/")[-1] for name in ("join", "table", "host", "Ann", "Bob")]
    assert len(set(secrets)) == 5 and min(map(len, secrets)) >= 22
    served.send("Ann", "play scout")
    kept = (tmp_path / "game.toml").read_text() + served.table.report() + served.told_text
    assert not any(secret in kept for secret in secrets)
    assert os.name != "posix" or (home / "phones").stat().st_mode & 0o077 == 0


def test_an_unknown_address_gets_nothing(serve):
    served = serve()
    ann, screen, join = (served.path(name) for name in ("Ann", "table", "join"))
    others = [screen.replace("/t/", "/s/"), screen.replace("/t/", "/h/"), join.replace("/j/", "/t/"), f"{screen}/view"]
    for path in ["/", "/s", ann[:-1], f"{ann}x/view", f"{ann}/", "/s/é/view", "/static/pages.py", *others]:
        assert turned_away(served.http.get(path)), path
    for path in (f"{screen}/line", f"{join}/line", f"{ann}/decide", f"{screen}/decide"):
        assert turned_away(served.http.post(path, json={"line": "end", "number": 1, "allow": True})), path
    assert served.table.version == 0


@pytest.mark.parametrize(
    "headers",
    [{"Host": "other.test"}, {"Host": "127.0.0.1.other.test"}, {"Origin": "http://other.test"}, {"Origin": "null"}],
)
def test_a_foreign_host_or_origin_gets_nothing(serve, headers):
    served = serve()
    assert turned_away(served.http.get(f"{served.path('Ann')}/view", headers=headers))
    assert turned_away(served.http.post(f"{served.path('Ann')}/line", json={"line": "end"}, headers=headers))
    assert served.table.version == 0


def test_a_page_from_another_port_is_foreign(serve):
    served = serve()
    view = f"{served.path('Ann')}/view"
    assert served.http.get(view, headers={"Origin": f"http://127.0.0.1:{served.port}"}).status_code == 200
    assert turned_away(served.http.get(view, headers={"Origin": f"http://127.0.0.1:{served.port - 1}"}))


def test_every_response_has_a_strict_policy(serve):
    served = serve()
    for path in (served.path("Ann"), served.path("table"), served.path("join"), "/nowhere", "/static/seat.js"):
        policy = served.http.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


def test_a_bad_body_is_turned_down(serve):
    served = serve()
    line = f"{served.path('Ann')}/line"
    large = b'{"line": "note ' + b"x" * limits.LARGEST_BODY + b'"}'
    assert served.http.post(line, content=large).status_code == 413
    assert served.http.post(line, content=iter([large])).status_code == 413  # with no stated length
    bodies = [b"", b"end", b"[]", b'{"line": 1}', b'{"line": "\xff"}', b'{"line": "end", "version": "1"}']
    for body in [*bodies, b'{"line": "end", "id": "%s"}' % (b"x" * 101), b'{"x":' + b"[" * 9000]:
        assert served.http.post(line, content=body).status_code == 400, body
    assert served.table.version == 0


def test_a_flood_slows_only_its_own_seat(serve, monkeypatch):
    monkeypatch.setattr(limits, "BURST", 5)
    monkeypatch.setattr(limits, "PER_SECOND", 0)
    served = serve()
    statuses = [served.http.get(f"{served.path('Ann')}/view").status_code for _ in range(6)]
    assert statuses == [200] * 5 + [429]
    assert served.http.get(f"{served.path('Bob')}/view").status_code == 200


def test_an_idle_phone_saves_up_no_more_allowance_than_a_burst(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(limits, "time", clock)
    allowance = limits.Allowance()
    clock.monotonic = lambda: 3600
    assert sum(allowance.take() for _ in range(2 * limits.BURST)) == limits.BURST


def test_the_oldest_stream_of_a_seat_gives_way(serve):
    served = serve()
    with ExitStack() as stack:
        streams = []
        for _ in range(limits.MOST_STREAMS + 1):
            streams.append(stack.enter_context(served.events("Ann")))
            assert next(streams[-1])[0] == "frame"
        assert [kind for kind, _ in streams[0]][-1] == "replaced"


def test_a_phone_writes_no_file(serve, home):
    served = serve()
    for line in ("keep ours", "force keep ours", "buy flagship; keep ours"):
        reply = served.send("Ann", line)
        assert reply["status"] == "refused" and "data-appeal" not in reply["html"]
        served.http.post(f"{served.path('Ann')}/appeal")
    assert not served.room.requests and not list(home.rglob("*ours*"))


def test_names_and_notes_stay_text(serve):
    name = "<i>A'&"
    served = serve("star-realms", [name, "Bob"])
    replies = [served.send(name, line)["html"] for line in ('note <i x=" onclick="y>', "buy <i>", "log", "show")]
    seat = served.path(name)
    shown = [served.http.get(served.path(it)).text for it in (name, "join", "table")]
    shown += [served.http.get(f"{seat}/panel/{it}").json()["html"] for it in ("table", "log", "secrets", "more")]
    shown += [part for it in (name, "Bob", "table") for part in served.frame(it)["parts"].values()]
    shown += [served.http.post(f"{seat}/taps", json={"text": "play <i>"}).json()["html"], *replies]
    assert "&lt;i&gt;A" in shown[0] and "&lt;i x=" in replies[2]
    assert not [it for it in shown if "<i>" in it or "<i " in it or '" onclick' in it]


def test_no_other_page_gets_a_sealed_bid(serve):
    homes = ["home Terra Sol ocean f=1 p=1", "Bob: home Nova Vega ice f=1 p=1", "set ann.cr 9999"]
    served = serve("galactic-senate", lines=[*homes, "end", "end to empire"])
    while served.table.position.question:
        assert served.table.send("no").accepted
    assert served.table.send("force seal bids for Zed").accepted
    assert served.send("Ann", "7351")["changed"]

    def received(name):
        texts = [served.http.get(served.path(name)).text, str(served.frame(name))]
        if name in served.table.players:
            paths = ["view", *(f"panel/{it}" for it in ("table", "log", "secrets", "more"))]
            texts += [served.http.get(f"{served.path(name)}/{it}").text for it in paths]
            texts += [served.http.post(f"{served.path(name)}/taps", json={}).text, str(served.send(name, "log"))]
        return "".join(texts)

    assert "7351" in received("Ann")
    assert "7351" not in received("Bob") + received("table") + received("host") + served.told_text
    served.send("Ann", "undo")
    assert "7351" not in received("Bob") + received("table") + served.told_text


def test_a_port_that_cannot_be_had_is_explained(serve):
    served = serve()
    with pytest.raises(Invalid, match="another program has that port"):
        Server(served.table, "127.0.0.1", served.port)
    with pytest.raises(Invalid, match="a number up to 65535"):
        Server(served.table, "127.0.0.1", 70000)


def test_addresses_lapse_after_a_day(serve, home):
    first = serve()
    first.stop()
    two_days_ago = time.time() - 48 * 3600
    for file in (home / "phones").iterdir():
        os.utime(file, (two_days_ago, two_days_ago))
    assert serve(new_table("star-realms")).path("Ann") != first.path("Ann")
