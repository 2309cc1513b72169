from referee.english import counted
from referee.games.sternenkinder.data.tables import CLANS, CRISES, GRANTS, governments, policies
from referee.games.sternenkinder.institutions import verbs as institutions
from referee.games.sternenkinder.powers import verbs as powers
from support import accepted, whole_game

VERBS = {verb.word for verb in (*powers.verbs, *institutions.verbs)}
AGENTS_TECHNOLOGIES = ("deep contacts", "hybrid warfare", "jurisprudence", "simple missiles")


class Governed(whole_game.WholeGame):
    """Everyone starts with a government, its policies and favor, mercenaries and grants, and a crisis is running."""

    most_policies = 9
    most_players = 3
    stopping = 0.9
    usual_weight = 0.02  # the other chapters' verbs have games of their own
    weights = {"use": 4, "ia": 8, "take": 3, "goal": 4, "rival": 1, "hire": 1, "dismiss": 1, "auction": 0.02}
    weights |= dict.fromkeys(("choose", "yes", "no", "roll", "done", "auto", "cover", "vote"), 3)
    weights |= {"pass": 2, "end": 1}

    @classmethod
    def prepared(cls, seed, players, options):
        game = super().prepared(seed, players, options | {"vp": 15, "mode": "normal", "crisis": "on"})
        names = game.random.sample(sorted(governments()), players)
        return game.govern(game.random.choice(sorted(CRISES.keys() - {"omega"})), *names)

    def govern(self, crisis, *names):
        lines = [
            "set phase politics",
            f"set crisis {crisis}",
            "set 1.1.network.cult 2",
            "set 2.1.kind nebula",
            "set 2.2.kind anomaly",
        ]
        lines += ["set neutral.f1.at 2.1", "set neutral.units 2 pirate corvette"]
        for seat, (player, name) in enumerate(zip(self.table.position.state.names, names, strict=True)):
            card = governments()[name]
            factions = {"": (), "enterprise": (self.random.choice(["welle", "tor"]), "form", "seele"), "clan": CLANS}
            factions = factions[card.special]
            own = [it for it, policy in policies().items() if policy.government == name or policy.faction in factions]
            own = self.random.sample(own, min(len(own), 6))
            lines += [f"set {player}.government {name}", f"set {player}.policies {', '.join(own) or 'none'}"]
            lines += [f"set {player}.factions {', '.join(factions) or 'none'}"]
            lines += [f"set {player}.favor.{faction} 4" for faction in factions]
            lines += [f"set 3.{2 * seat + 1}.owner {player}", f"set {player}.r2.at 3.{2 * seat % 6 + 3}"]
            lines += [f"set {player}.r2.character {self.random.choice(['agent', 'diplomat', 'police'])}"]
            lines += [f"set {player}.grants {', '.join(self.random.sample(GRANTS, 4))}"]
        accepted(self.table, *lines)
        for player in self.table.position.state.players:
            hired = "mercenary" if self.table.position.state.easy else "3 aegis"
            accepted(self.table, f"set {player.name}.techs {', '.join([*player.techs, *AGENTS_TECHNOLOGIES])}")
            accepted(self.table, f"set {player.name}.units {counted(player.units)}, {hired}")
            accepted(self.table, f"set {player.name}.mercenaries {hired}")
        return self

    @property
    def has_auctioned(self):
        return any("auction mercenaries" in line for line in self.table.log)

    def weight(self, player, verb):
        """Each of these verbs is played as soon as it can be, so that no seed passes it by."""
        is_new = verb not in self.reached
        if verb == "auction":  # a card's auction has the same word
            is_new = self.get("phase") == "battle" and not self.has_auctioned
        return 1000 if verb in VERBS and is_new else self.weights.get(verb, self.usual_weight)

    def pick(self, options):
        return super().pick([it for it in options if it.text == "auction mercenaries"] or options)


def test_random_play_reaches_every_verb_of_the_governments():
    games = [
        Governed(1, rounds=1, vp=15).arm().govern("cult", "autocracy", "lobbyocracy"),
        Governed(2, rounds=1, vp=15).arm().govern("kraken", "kleptocracy", "technocracy"),
    ]
    for game in games:
        game.play(scrutiny=0.05)
    reached = {verb for game in games for verb in game.reached}
    assert reached >= VERBS
    assert any(game.has_auctioned for game in games)
