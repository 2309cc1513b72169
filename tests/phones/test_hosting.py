"""`referee serve`, and `phones` at the prompt."""

import json
import re
import subprocess
import sys

import httpx
import pytest

from referee import Table
from referee_cli.phones import Phones
from referee_phones import addresses
from support.terminal import Terminal


@pytest.fixture
def save(tmp_path):
    return str(Table.new("star-realms", ["Ann", "Bob"], save=tmp_path / "game.toml").path)


@pytest.fixture
def http():
    with httpx.Client(trust_env=False, verify=False, timeout=60, follow_redirects=True) as client:
        yield client


def test_serve_prints_its_addresses_and_nothing_else(save, http):
    command = [sys.executable, "-m", "referee_cli", "serve", "--save", save, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            value = json.loads(server.stdout.readline())["value"]
            assert all("Star Realms" in http.get(it).text for it in (value["join"], value["table"]))
            assert http.post(f"{value['seats']['Ann']}/line", json={"line": "play 3 scout; end"}).json()["changed"]
            with http.stream("GET", f"{value['table']}/events"):  # which must not hold the shutdown up
                server.terminate()
                assert server.communicate(timeout=30) == ("", "")
        finally:
            server.kill()
    assert server.returncode == 0 and Table.open(save).active == "Bob"


def test_the_prompt_goes_on_beside_the_phones(save, http):
    terminal = Terminal("play", "--save", save)
    terminal.types("phones 127.0.0.1:0\r", at="Ann>")
    terminal.sees("Phones at 127.0.0.1")
    screen = terminal.screen.display
    assert sum("█" in row for row in screen) >= 16 and any("If no phone arrives" in row for row in screen)
    seat = http.post(re.search(r"http://\S+/j/\S+", "\n".join(screen))[0], data={"player": "Ann"}).url
    terminal.types("note half", at="Ann>")
    http.post(f"{seat}/line", json={"line": "play viper; attack"})
    terminal.sees("Bob 50 → 49")
    terminal.types(" typed\r", at="Ann> note half")
    terminal.sees("Noted.")
    http.post(f"{seat}/line", json={"line": "buy explorer"})
    http.post(f"{seat}/appeal")
    terminal.sees("Ann asks you to overrule")
    terminal.types("phones allow\r", at="Ann>")
    terminal.sees("Overruled")
    terminal.leaves()
    assert [line.split(": ")[1] for line in Table.open(save).log[1:]] == [
        "note half typed",
        "force buy explorer [overruled acquiring]",
    ]


def test_the_hosts_commands(save, http):
    phones = Phones(Table.open(save))
    assert "are off" in phones.answer("phones allow").text and phones.server is None
    assert phones.answer("phones: play scout") is phones.answer("phones +3") is None
    try:
        first = phones.answer("Phones 127.0.0.1:0").value
        assert phones.answer("phones").value == first and "No phone is waiting" in phones.answer("phones deny 3").text
        assert phones.answer("phones free zed").status == "invalid" and phones.answer("phones free a").accepted
        assert [http.get(first["seats"][name]).status_code for name in ("Ann", "Bob")] == [404, 200]
        second = phones.answer("phones reset").value
        assert [http.get(it["table"]).status_code for it in (first, second)] == [404, 200]
    finally:
        phones.answer("phones off")
    with pytest.raises(httpx.TransportError):
        http.get(second["table"])


def test_nothing_of_the_server_is_loaded_until_it_is_asked_for(save):
    script = "import sys, referee_cli.main as m, referee_cli.prompt; m.run(sys.argv[1:]); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script, "play", "--save", save], input=b"end\n", capture_output=True)
    loaded = set(run.stdout.decode().split())
    assert "referee.table" in loaded
    assert not loaded & {"referee_phones", "starlette", "uvicorn", "sse_starlette", "segno", "ifaddr"}


def test_the_home_network_comes_before_virtual_adapters(monkeypatch):
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "wlan0": "10.0.0.7"}
    adapters = [addresses.ifaddr.Adapter(name, name, [addresses.ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    assert [it.adapter for it in addresses.candidates()] == ["wlan0", "vboxnet0", "docker0"]
