"""Two large positions for the benchmarks, each saved in the working folder."""

import random

from referee import Table
from referee.games.sternenkinder.data.tables import RESOURCES, policies

GOVERNMENTS = {"Ann": "autocracy", "Bob": "democracy", "Cy": "plutocracy", "Dee": "sociocracy", "Eve": "technocracy"}
GOVERNMENTS |= {"Fay": "empire"}
SENATORS = [*GOVERNMENTS, "Gus", "Hal", "Ida", "Jo", "Kim", "Lou"]
SYSTEMS, SYSTEMS_IN_A_ROW = 300, 20


def send(table, *lines):
    """As the prompt does, which then redraws its status bar."""
    for line in lines:
        reply = table.send(line)
        assert reply.accepted, f"{line}: {reply.text}"
        table.status()


def late_sternenkinder():
    """Six players, each with a government, three policies, two built-up colonies on trade routes, and forces."""
    table = Table.new("sternenkinder", list(GOVERNMENTS), save="stern.toml", seed=1, options={"crisis": "off"})
    state = table.position.state
    for player in state.players:
        name, government = player.name, GOVERNMENTS[player.name]
        own = [it for it, policy in policies().items() if policy.government == government][:3]
        lines = [f"{name}.government {government}", f"{name}.policies {', '.join(own) or 'none'}"]
        lines += [f"{name}.{account} 40" for account in RESOURCES]
        lines += [f"{name}.units 4 k1, 2 apex, 4 tank, 2 infantry", f"{name}.f1.at {player.home}"]
        route, *others = (label for label in state.neighbors(player.home) if label in state.tiles)
        lines += [f"{route}.route yes"]
        for label in others[:2]:
            lines += [f"{label}.owner {name}", f"{label}.level 3", f"{label}.buildings food 2, awe 2, culture 1"]
        send(table, "; ".join(f"set {line}" for line in lines))
    send(table, "set phase economy")
    return table


def large_senate():
    """Twelve players on a grid of 300 systems, each with four planets and eight ships."""
    table, dice = Table.new("galactic-senate", SENATORS, save="senate.toml", seed=1), random.Random(1)
    for model in ("scout", "cruiser", "transport", "troop"):
        send(table, f"define {model} cost=2 upkeep=1" + ("" if model == "troop" else " mp=4"))
    for row in range(0, SYSTEMS, SYSTEMS_IN_A_ROW):
        systems = range(row, row + SYSTEMS_IN_A_ROW)
        pairs = [(it, it + 1) for it in systems[:-1]] + [(it - SYSTEMS_IN_A_ROW, it) for it in systems if row]
        send(table, "link " + ", ".join(f"S{one:03} S{other:03} {dice.randint(1, 3)}" for one, other in pairs))
    for seat, name in enumerate(SENATORS):
        home = seat * SYSTEMS // len(SENATORS)
        lines = [f"home {name}heim S{home:03} ocean f=4 w=3 s=2 p=2", "gain 40 cr"]
        lines += [f"colonize {name}burg{it} S{home + it:03} desert f=2 w=1 p=1" for it in (1, 2, 3)]
        lines += [f"add 3 scout, 3 cruiser, 2 transport at S{home:03}"]
        send(table, "; ".join(f"{name}: {line}" for line in lines))
    return table
