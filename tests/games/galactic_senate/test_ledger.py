"""What the ledger takes over from the whole game."""

from referee.games.galactic_senate import GAME

LEDGER = GAME.ledger()


def test_it_has_the_verbs_that_need_no_map_chits_or_senate():
    shared = "define gain lose tax scrap halve build repair reserve give research hire fire upgrade strip morale"
    assert {verb.word for verb in LEDGER.verbs if verb in GAME.verbs} == {
        *shared.split(),
        "capital",
        "grow",
        "reassign",
        "miniaturize",
    }


def test_it_lacks_the_paths_that_need_them():
    of_game = "distance.A.B battle motion ruler last pace UNIT.aboard UNIT.at UNIT.spent UNIT.mp UNIT.def LEADER.at"
    of_game += " PLANET.system"
    of_player = "ban level.OTHER supply.SYSTEM demand.SYSTEM bonus.range chits laid range contacts explored"
    lacking = {*of_game.split(), *(f"PLAYER.{it}" for it in (*of_player.split(), "enemies", "yellow", "red"))}
    assert {path.pattern for path in GAME.paths} - {path.pattern for path in LEDGER.paths} == lacking
    assert LEDGER.setters.keys() == GAME.setters.keys() - lacking
