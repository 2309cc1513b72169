"""Random games that start at war, with secret rosters and battles on a map."""

from referee.games.sternenkinder.battles.state import ongoing
from support import accepted
from support.whole_game import WholeGame

OF_WAR = {"engage", "bombard", "beat", "conquer", "raze", "blockade", "roster", "control", "lose"}
MODES = {"space", "fast", "ground", "easy"}


class AtWar(WholeGame):
    """Each player has fleets over an undefended colony of the next one's, and at that player's homeworld."""

    most_players = 3
    usual_weight = 0
    weights = {"end": 1, "pass": 1, "engage": 8, "bombard": 2, "blockade": 0.5, "roster": 0.5, "control": 0.1}
    weights |= {"beat": 0.1, "conquer": 0.05, "raze": 0.05, "lose": 0.1, "choose": 4, "roll": 4, "yes": 4, "no": 1}
    weights |= {"move": 0.3, "fleet": 0.1, "pay": 0.001, "drop": 0.001}
    in_battle = {"place": 20, "fire": 30, "move": 4, "end": 3, "roll": 10, "choose": 10, "yes": 4, "no": 1, "dice": 1}
    in_battle |= {"auto": 5, "withdraw": 0.3, "surrender": 0.1, "tile": 0.5, "objective": 0.5, "capture": 4}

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
            return self.in_battle.get(verb, 0)
        return 5 if verb in OF_WAR - self.reached else self.weights.get(verb, 0)

    def pick(self, options):
        """Seldom an item, since each takes many steps, and gladly a kind of battle not yet fought."""
        likings = dict.fromkeys(MODES - self.fought, 10) | {"with": 0.05, "and": 0.05}
        return self.random.choices(options, [likings.get(option.label, 1) for option in options])[0]


def test_random_wars_end_and_between_them_reach_every_verb_and_kind_of_battle():
    reached, fought = set(), set()
    for seed, combat in enumerate(["easy", *["tactical"] * 6], 1):
        game = AtWar(seed, rounds=2, combat=combat).arm()
        game.reached, game.fought = set(reached), fought
        game.play(scrutiny=0.03)
        reached = game.reached
        if reached >= OF_WAR and fought == MODES:
            break
    assert (OF_WAR - reached, MODES - fought) == (set(), set())
