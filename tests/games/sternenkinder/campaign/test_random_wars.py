"""Random games that start at war, with secret rosters and battles on a map."""

from referee.games.sternenkinder.battles.state import ongoing
from support import accepted
from support.whole_game import WholeGame

OF_WAR = {"engage", "bombard", "beat", "conquer", "raze", "blockade", "roster", "control", "lose"}


class AtWar(WholeGame):
    """Each player has fleets over an undefended colony of the next one's, and at that player's homeworld."""

    most_players = 3
    usual_weight = 0.02
    weights = {"end": 1, "pass": 1, "engage": 8, "bombard": 8, "blockade": 4, "roster": 0.5, "control": 0.1}
    weights |= {"beat": 0.05, "conquer": 0.02, "raze": 0.02, "lose": 0.03, "choose": 4, "roll": 4, "yes": 4, "no": 1}
    in_battle = {"place": 20, "fire": 30, "move": 4, "end": 3, "roll": 10, "choose": 10, "yes": 4, "no": 1, "dice": 1}
    in_battle |= {"auto": 1, "withdraw": 0.3, "surrender": 0.03}

    def __init__(self, seed, players=2, **options):
        super().__init__(seed, players, **options | {"rosters": True, "mode": "war"})
        self.fought = set()

    def arm(self):
        super().arm()
        state = self.table.position.state
        ships = ("fleet", "fleet", "fleet") if state.easy else ("2 k1", "apex", "cruiser with 2 torpedo")
        for seat, (player, enemy) in enumerate(zip(state.names, [*state.names[1:], state.names[0]], strict=True)):
            colony = f"3.{2 * seat + 1}"
            lines = [f"{colony}.owner {enemy}", f"{colony}.level 2", f"{player}.f3.at {colony}"]
            lines += [f"{player}.units {', '.join(ship.partition(' with')[0] for ship in ships)}, 4 tank"]
            lines += [f"{player}.f1.roster {ships[0]}", f"{player}.f2.roster {ships[2]}"]
            lines += [f"{player}.f3.roster {ships[1]}, 3 tank"]
            accepted(self.table, *(f"set {line}" for line in lines))
        accepted(self.table, "set phase battle")
        return self

    def weight(self, player, verb):
        if battle := ongoing(self.table.position.state):
            self.fought |= {battle.mode} if battle.stage == "combat" else set()
            return self.in_battle.get(verb, 0.01)
        return super().weight(player, verb)


def test_random_wars_end_and_between_them_reach_every_verb_and_kind_of_battle():
    games = [AtWar(seed, rounds=2, combat=combat).arm() for seed, combat in WARS]
    for game in games:
        game.play(scrutiny=0.1)
        print(len(game.table.log), game.fought, game.reached)
    assert OF_WAR - {verb for game in games for verb in game.reached} == set()
    assert {mode for game in games for mode in game.fought} == {"space", "fast", "ground", "easy"}


WARS = [(1, "tactical"), (2, "tactical"), (3, "tactical"), (4, "tactical"), (5, "easy")]
