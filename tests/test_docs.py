import doctest
import re
import shlex

from referee.common.vocabulary import verbs
from support import ROOT, command, started

README = (ROOT / "README.md").read_text("utf-8")


def test_the_readmes_transcript_is_real():
    table = started("star-realms")
    exchanges = re.findall(r"^(\w+)> (.*)\n((?:(?!\w+> |```).*\n)*)", README, re.MULTILINE)
    assert exchanges
    for player, line, answer in exchanges:
        assert (table.position.active, table.send(line).text) == (player, answer.rstrip())


def test_the_readmes_commands_work():
    commands = re.findall(r"^referee (.*)$", README, re.MULTILINE)
    assert commands
    assert [line for line in commands if command(*shlex.split(line))[0]] == []


def test_ci_runs_the_readmes_test_command():
    (test_command,) = re.findall(r"^python3 .*pytest.*$", README, re.MULTILINE)
    assert test_command in (ROOT / ".ci" / "run").read_text("utf-8")


def test_the_api_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "python-api.md"), module_relative=False)
    assert tried
    assert not failed


def test_the_manual_has_every_common_verb():
    page = (ROOT / "docs" / "playing.md").read_text("utf-8")
    assert [verb.usage for verb in verbs if f"`{verb.usage}`" not in page] == []


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        for target in re.findall(r"]\((?!https?:|#)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
