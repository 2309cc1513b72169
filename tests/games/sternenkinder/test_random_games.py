import pytest

from referee.engine.questions import ANSWERS
from referee.games.sternenkinder.chapters import CHAPTERS
from referee.games.sternenkinder.ledger import verbs as ledger
from support import accepted
from support.random_play import RandomPlay
from support.whole_game import WholeGame

PLAYED_ELSEWHERE = (".powers.", ".institutions.", ".campaign.", ".rosters.", ".events", ".variants")
VERBS = [verb for chapter in CHAPTERS for verb in chapter]
WORDS = {it.word for it in VERBS if not any(folder in it.run.__module__ for folder in PLAYED_ELSEWHERE)}
LEDGER_WORDS = {verb.word for verb in ledger.verbs}
MOST_TOURS = 6


class Empires(WholeGame):
    """Everyone has met and has a colony, and one is in debt."""

    most_players = 4

    def arm(self):
        super().arm()
        names = self.table.players
        for seat, name in enumerate(names):
            colony, others = f"3.{3 * seat + 2}", ", ".join(it for it in names if it != name)
            lines = [f"{colony}.owner {name}", f"{colony}.yield food, awe", f"{colony}.buildings food 1"]
            lines += [f"{colony}.level 2"]
            lines += [f"{name}.discovered {others}", f"{name}.owed 3", f"{name}.culture 60", f"{name}.awe 40"]
            lines += [f"{name}.techs political philosophy, expert council, hulls"]
            accepted(self.table, *(f"set {line}" for line in lines))
        accepted(self.table, "set ann.casus bob", "set bob.food -45")
        return self

    def in_politics(self):
        lines = ["bob.food 25", "phase politics", "bob.government plutocracy", "ann.contracts.bob trade"]
        lines += [f"{name}.actions.free 9" for name in self.table.players]
        accepted(self.table, *(f"set {line}" for line in lines))
        return self


class Tour(Empires):
    """Plays each verb once, and leaves a phase when none is left for it."""

    plays_to_the_end = False

    def weight(self, player, verb):
        if verb in ("cover", "sell") and verb not in self.reached:
            return 10**6
        if verb in (*ANSWERS, "cover", "sell"):
            return 20
        if verb in WORDS - self.reached - {"end", "pass"}:
            return 20 if player else 2000  # which makes up for the host's lesser share
        return {"end": 0.2, "pass": 0.2, "vote": 1}.get(verb, 0)


@pytest.mark.parametrize(
    ("seed", "players", "options"),
    [(1, 2, {"map": "short", "combat": "easy"}), (3, 4, {"teams": True, "mode": "war", "turns": "free"})],
)
def test_random_play(seed, players, options):
    game = WholeGame(seed, players, rounds=2, **options).arm()
    game.patience = 25
    game.play(scrutiny=0.05)
    assert len(game.reached) > 10


def test_random_play_reaches_every_verb_of_the_economy_the_galaxy_and_politics():
    reached = set()
    for seed in range(1, MOST_TOURS + 1):
        tour = Tour(seed, 3, rounds=1, map="short").arm() if seed % 2 else Tour(seed, 2, rounds=1).arm().in_politics()
        tour.reached = reached
        if seed == 1:
            accepted(tour.table, "set cy.food -1", "set bob.food -200")  # to cover, and to sell for
            tour.play_a_line(scrutiny=1)
            tour.play_a_line(scrutiny=1)
            accepted(tour.table, "set bob.food 5")
        tour.play(scrutiny=0.05)
        if reached >= WORDS:
            break
    assert WORDS - reached == set()


class Ledger(RandomPlay):
    game = "sternenkinder"
    weights = dict.fromkeys((*LEDGER_WORDS, *ANSWERS), 4)
    usual_weight = 0.1

    @classmethod
    def at_random(cls, seed):
        return cls(seed, 1 + seed % 3, track="ledger").arm()

    def arm(self):
        accepted(
            self.table,
            *(
                f"{name}: gain 30 food, 30 awe, 30 culture; {name}: add colony ship; {name}: build food"
                for name in self.table.players
            ),
        )
        return self

    def weight(self, player, verb):
        if verb == "finish":
            return 100 if LEDGER_WORDS - self.reached == {"finish"} else 0
        return super().weight(player, verb)

    def assert_conserved(self):
        state = self.table.position.state
        for player in state.players:
            assert state.at(player.home).owner == player.name
            assert {piece.at for piece in player.pieces.values()} <= state.systems.keys()
        assert all(bool(system.owner) == (1 <= system.level <= 4) for system in state.systems.values())


def test_random_play_reaches_every_verb_of_a_ledger():
    game = Ledger.at_random(1)
    game.play(scrutiny=0.05)
    assert LEDGER_WORDS - game.reached == set()
