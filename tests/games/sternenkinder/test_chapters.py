import subprocess
import sys

from referee.games.sternenkinder import GAME
from support import started


def test_each_chapter_names_the_words_of_its_verbs():
    for chapter in GAME.verbs_by_chapter.chapters:
        assert chapter.words == tuple(dict.fromkeys(verb.word for verb in chapter))


def test_no_verb_of_the_battles_is_in_scope_where_their_chapter_is_passed_over():
    state, battles = started("sternenkinder").position.state, GAME.verbs_by_chapter.chapters[-1]
    assert not battles.when(state)
    assert [verb.usage for verb in battles if not verb.when or verb.when(state)] == []


def test_a_peaceful_line_loads_no_rule_of_fighting():
    started("sternenkinder", save="game.toml")
    script = "import sys, referee\nassert referee.Table.open('game.toml').send('buy tank; end').accepted\n"
    script += "print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "referee.games.sternenkinder.economy.buying" in loaded
    assert "referee.games.sternenkinder.battles.rounds" not in loaded
