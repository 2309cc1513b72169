import doctest
import re
import shlex
from pathlib import Path

import pytest

from referee.games import game_ids
from referee.verbs import TABLE_VERBS
from referee_cli import recent_games
from support import ROOT, accepted, command, started

README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PLUG_IN_PAGE = ROOT / "docs" / "adding-a-game.md"  # tests/example_game installs and plays its examples
EXAMPLE = re.compile(r"(?:<!-- given: (.*) -->\n)?^```(\w*)\n((?s:.*?))^```", re.MULTILINE)


def test_the_readmes_transcript_is_real():
    table = started("star-realms")
    exchanges = re.findall(r"^(\w+)> (.*)\n((?:(?!\w+> |```).*\n)*)", README, re.MULTILINE)
    assert exchanges
    for player, line, answer in exchanges:
        assert (table.position.active, table.send(line).text) == (player, answer.rstrip())


def examples(page):
    """Each fenced block with its language, after the lines of any `<!-- given: ... -->` that sets its scene."""
    for given, language, block in EXAMPLE.findall(page.read_text("utf-8")):
        yield "text", given.replace(" | ", "\n")
        yield language, block


@pytest.mark.parametrize(
    "page", [it for it in PAGES if list(examples(it)) and it != PLUG_IN_PAGE], ids=lambda page: page.stem
)
def test_the_examples_run(page):
    """Commands must succeed, table lines must stand in the page's last game, and a kept file must start one.

    A sentence must be read as the strict line after its arrow."""
    for language, block in examples(page):
        if language == "toml":
            Path("kept.toml").write_text(block, "utf-8")
            assert command("new", recent_games.open_table(None).game, "Ann", "Bob", "-o", "defs=kept.toml")[0] == 0
        for line in block.splitlines() if language in ("sh", "text") else ():
            if line.startswith("referee ") and line != "referee play":
                status, output = command(*shlex.split(line)[1:])
                assert status == 0, f"{line}: {output}"
            elif language == "text" and not line.startswith("referee "):
                said, _, strict = map(str.strip, re.sub(r"^\w*> | +# .*", "", line).partition("→"))
                reply = accepted(recent_games.open_table(None), said)
                assert not strict or reply.text.splitlines()[0] == strict


@pytest.mark.parametrize("game", game_ids())
def test_a_games_page_opens_with_a_first_round_in_sentences(game):
    first_section = (ROOT / "docs" / "games" / f"{game}.md").read_text("utf-8").split("\n## ")[1]
    assert first_section.startswith("A first round")
    assert first_section.count("→") >= 4


def test_ci_runs_the_readmes_test_command():
    (test_command,) = re.findall(r"^python3 .*pytest.*$", README, re.MULTILINE)
    assert test_command in (ROOT / ".ci" / "run").read_text("utf-8")


def test_the_api_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python-api.md"), module_relative=False)
    assert tried
    assert not failed


def test_help_has_every_common_verb():
    table = started("star-realms")
    assert [verb.usage for verb in TABLE_VERBS if verb.usage not in accepted(table, f"help {verb.word}").text] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_every_block_says_what_it_is():
    """Only what the referee prints goes unplayed, as `console`, and the set-up on Windows."""
    languages = {language for page in PAGES for language, _ in examples(page)}
    assert languages == {"sh", "text", "toml", "python", "console", "powershell"}
