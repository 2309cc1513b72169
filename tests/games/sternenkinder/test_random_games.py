from referee.games.sternenkinder.chapters import CHAPTERS
from referee.games.sternenkinder.ledger import verbs as ledger
from support import accepted
from support.random_play import RandomPlay
from support.whole_game import WholeGame

PLAYED_ELSEWHERE = (".powers.", ".institutions.", ".campaign.", ".rosters.")
PLAYED_HERE = [it for it in CHAPTERS if not any(folder in it.__name__ for folder in PLAYED_ELSEWHERE)]


def words_of(chapters):
    return {verb.word for chapter in chapters for verb in chapter.verbs}


class Empires(WholeGame):
    """Everyone has met, and has a colony, a debt to come or a quarrel. Battles have tests of their own."""

    weights = WholeGame.weights | {"engage": 0}

    def arm(self):
        super().arm()
        names = self.table.players
        for seat, name in enumerate(names):
            colony, others = f"3.{3 * seat + 2}", ", ".join(it for it in names if it != name)
            lines = [f"{colony}.owner {name}", f"{colony}.yield food, awe", f"{colony}.buildings food 1"]
            lines += [f"{name}.discovered {others}", f"{name}.owed 3"]
            lines += [f"{name}.techs political philosophy, expert council, hulls"]
            accepted(self.table, *(f"set {line}" for line in lines))
        accepted(self.table, "set ann.casus bob", "set bob.food -40", "set bob.research 3")
        return self


def test_random_play_reaches_every_verb_of_the_economy_the_galaxy_and_politics():
    games = [
        Empires(1, 3, rounds=2, map="short", combat="easy").arm(),
        Empires(2, 2, rounds=2, turns="free").arm(),
        WholeGame(3, 4, rounds=2, teams=True, mode="war").arm(),
    ]
    for game in games:
        game.play(scrutiny=0.05)
    assert words_of(PLAYED_HERE) - {verb for game in games for verb in game.reached} == set()


class Ledger(RandomPlay):
    game = "sternenkinder"
    weights = WholeGame.weights | {"end": 3}

    @classmethod
    def at_random(cls, seed):
        return cls(seed, 1 + seed % 3, track="ledger").arm()

    def arm(self):
        accepted(
            self.table,
            *(f"{name}: gain 30 food, 30 awe, 30 culture; {name}: add colony ship" for name in self.table.players),
        )
        return self

    def weight(self, player, verb):
        return 0 if verb == "finish" and self.table.position.state.round < 3 else super().weight(player, verb)

    def assert_conserved(self):
        state = self.table.position.state
        for player in state.players:
            assert state.at(player.home).owner == player.name
            assert {piece.at for piece in player.pieces.values()} <= state.systems.keys()
        assert all(bool(system.owner) == (1 <= system.level <= 4) for system in state.systems.values())


def test_random_play_reaches_every_verb_of_a_ledger():
    game = Ledger.at_random(1)
    game.play(scrutiny=0.05)
    assert words_of([ledger]) - game.reached == set()
