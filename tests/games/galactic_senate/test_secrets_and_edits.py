import re
import shutil

import pytest
import tomli
import tomli_w

from referee import Table
from referee.errors import BadFile
from support import ROOT, accepted, started

SECRET_LINES = (
    "home Terra Sol ocean f=1 w=4 s=3 p=1",
    "set phase research; flip; research warp 2",
    "define warp rp=9",
    "set defs.laser.rp 1",
    "research laser 1",
    "set Terra.workers 5",
    "add scout at Sol; gain 9 cr; set phase empire; flip; upgrade scout1 7 mini",
    "set ann.cr 5; set phase provisions; end; choose 2 Terra worker",
)
LOOKS = ("show", "show ann", "show Terra", "show map", "show defs", "log", "moves", "why ann.techs", "why missing")


def test_jobs_techs_and_upgrades_are_never_shown():
    table = started("galactic-senate")
    for line in SECRET_LINES:
        seen = [accepted(table, f"check {line}").text]
        assert accepted(table, line).secret, line
        seen += [accepted(table, look).text for look in (*LOOKS, "undo", "redo")]
        assert not re.search(r"warp|laser|[fws]=\d|mini\b|scout1 7|Terra worker", "\n".join(seen)), line


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*path, key))
    else:
        yield path


@pytest.mark.parametrize("wrong", ["Nowhere", "", -1])
def test_an_edited_save_is_usable_or_names_its_key(tmp_path, wrong):
    table = Table.open(shutil.copy(ROOT / "saves" / "galactic-senate.toml", tmp_path / "game.toml"))
    accepted(table, "set phase movement; flip; set scout2.at Vega; fight Bob Vega; choose Ann")
    text, tried = table.path.read_text("utf-8"), set()
    for *parents, last in leaves(tomli.loads(text)["state"]):
        if (kind := tuple(key for key in (*parents, last) if isinstance(key, str))) in tried:
            continue
        tried.add(kind)
        place = save = tomli.loads(text)
        for key in ("state", *parents):
            place = place[key]
        place[last] = wrong
        table.path.write_text(tomli_w.dumps(save), "utf-8")
        try:
            edited = Table.open(table.path)
        except BadFile as error:
            assert "state." in str(error)
        else:
            accepted(edited, "show", "show ann", "show map", "get ann.upkeep", "check pass")


def test_a_peek_shows_only_ones_own_sheets():
    table = started("galactic-senate", "bob: home Nova Vega ice w=2", *SECRET_LINES[:-1])
    assert re.search(r"laser.*warp.*terra.workers +5.*level 7 mini", accepted(table, "peek ann").text, re.DOTALL)
    assert accepted(table, "peek bob").text.split() == ["nova.workers", "2"]
