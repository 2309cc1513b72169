"""The table, a player's sheet, and the figures that `check` and `undo` compare."""

from collections.abc import Iterator, Mapping

from referee.engine.game import Figure
from referee.games.sternenkinder.economy.allowances import capacity, left
from referee.games.sternenkinder.economy.forces import fleet_limit
from referee.games.sternenkinder.economy.income import income, mercenaries_of, net, size, skips_income, upkeep
from referee.games.sternenkinder.economy.trading import worded_ratios
from referee.games.sternenkinder.effects.counts import COUNTS
from referee.games.sternenkinder.effects.holdings import awake, factions
from referee.games.sternenkinder.effects.icons import guesses
from referee.games.sternenkinder.effects.vocabulary import DEEDS, EVENTS, GROUPS, KEYWORDS, STANDING, TERMS
from referee.games.sternenkinder.galaxy.discovery import council_meets
from referee.games.sternenkinder.galaxy.setup import layout_for
from referee.games.sternenkinder.reading.galaxy_views import described
from referee.games.sternenkinder.reading.power_paths import marks
from referee.games.sternenkinder.rounds.points import points
from referee.games.sternenkinder.rounds.turns import ACTIONS_IN_A_TURN, active, has_turns
from referee.games.sternenkinder.state import Contract, Player, State, War
from referee.games.sternenkinder.systems import Piece
from referee.games.sternenkinder.tables import ACTIONS, CAPACITIES, RESOURCES, spelt, worded
from referee.views import Block, Grid, Line, counted, joined, plural, shown


def introduction(state: State) -> list[Block]:
    options = state.options
    rings = layout_for(len(state.players), options.map, options.teams).rings
    piles = [
        (f"ring {number}", ", ".join(f"{n} {kind}" for kind, n in it.items())) for number, it in enumerate(rings, 2)
    ]
    homes = ", ".join(f"{player.name} {player.home}" for player in state.players)
    guess = " The oligarchy's state size of 2 is our guess (option oligarchy-size)." * (options.oligarchy_size == 2)
    return [
        Line("Lay the galactic center face up, and these around it, shuffled and face down:", "hands"),
        Grid(piles),
        Line(f"Homeworlds, each with research ship r1: {homes}. `show map` has the labels.", "hands"),
        Line(f"The goal is {options.vp} points. Round 1's income is already paid.{guess}"),
        Line(f"Type lines like `build {state.players[0].home} food`, `buy corvette`, `tech` and `help`.", "quiet"),
        Line("`done` ends your turn early, `pass` all your turns of a phase, and `end` everyone's.", "quiet"),
    ]


def scores(state: State) -> str:
    return ", ".join(f"{player.name} {points(state, player).total}" for player in state.players) + " VP"


def actions_left(state: State, player: Player) -> str:
    counts = ((kind, left(state, player, kind).total) for kind in ACTIONS)
    return ", ".join(f"{count} {kind}" for kind, count in counts if count) or "none"


def standing(state: State) -> str:
    if state.winners:
        return f"{joined(state.winners)} {'wins' if len(state.winners) == 1 else 'win'}: {scores(state)}."
    player, now = active(state), f"Round {state.round}, {state.phase}"
    if state.proposal:
        return f"{now}: the council is to `vote` on {state.proposal.name}."
    if state.phase in ("battle", "end"):
        verbs = "`raid` or `engage`" if state.phase == "battle" else "`claim`"
        return f"{now}: {player.name}, or anyone named, may {verbs}. `end` closes the phase."
    if state.phase == "politics":
        return f"{now}: {player.name}. Actions: {actions_left(state, player)}.\n{purse(player)}."
    turn = f"{now}: {player.name}{_progress(state)}."
    if state.phase == "movement":
        waiting = [f"{name} in {player.pieces[name].at}" for name in player.named() if not player.pieces[name].moved]
        return f"{turn} Yet to move: {', '.join(waiting) or 'nothing, so `pass`'}."
    spare = ", ".join(f"{left(state, player, pool).total} {pool}" for pool in CAPACITIES)
    return f"{turn}\n{purse(player)}; capacity {spare}."


def _progress(state: State) -> str:
    """Of the turn, with the way to stop that is open now."""
    if not has_turns(state):
        return ""
    stop = "`done` for this turn" if state.turn.actions else "`pass` for this phase"
    return f", action {state.turn.actions + 1} of {ACTIONS_IN_A_TURN} (or {stop})"


def purse(player: Player) -> str:
    return ", ".join(f"{player.accounts[resource]} {spelt(resource)}" for resource in RESOURCES)


def outlook(state: State) -> list[Block]:
    """The moves that can't be listed, because the table names something in them."""
    more = {
        "politics": "propose NAME, counselor NAME for PRICE, auction, underground, equip, more of cabinet and ia",
        "economy": "tech NAME PRICE, higher building levels, trade with a player",
        "movement": "longer moves, blockade HEX HULLS",
        "battle": "bombard HEX UNITS, blockade, beat, conquer, raze",
        "end": "claim INVESTOR [milestone]",
    }
    return [] if state.winners else [Line(f"Also: {more[state.phase]}. `help VERB` explains one.", "quiet")]


def _contract(contract: Contract) -> str:
    return f"{contract.kind} of {joined(contract.parties)}" + f" to round {contract.until}" * bool(contract.until)


def _war(war: War) -> str:
    sides = ((war.attacker, war.attacker_weariness), (war.defender, war.defender_weariness))
    weariness = ", ".join(f"{name} {plural(it.eyes, 'eye')} and {plural(it.cubes, 'cube')}" for name, it in sides)
    enemies = joined(war.enemies_of(war.attacker))
    return f"{war.attacker} against {enemies}, {war.met} of {plural(war.objectives, 'objective')} met; {weariness}"


def _rows(rows: Mapping[str, object]) -> Grid:
    """Without the empty ones."""
    return Grid([(label, shown(value)) for label, value in rows.items() if value])


def overview(state: State) -> list[Block]:
    players: list[tuple[str | int, ...]] = [
        (
            player.name,
            points(state, player).total,
            *(player.accounts[resource] for resource in RESOURCES),
            f"{len(state.planets(player))}/{size(state, player).total}",
            player.government + (", out" if player.out else ", passed" * (player.name in state.turn.passed)),
        )
        for player in state.in_turn_order
    ]
    politics = {
        "council": "can meet" * council_meets(state),
        "laws": [law.name for law in state.laws],
        "contracts": "; ".join(map(_contract, state.contracts)),
        "federations": "; ".join(map(joined, state.federations)),
        "wars": ". ".join(map(_war, state.wars)),
        "center cube": state.center_cube,
        "claimed": ", ".join(f"{name} ({joined(claim.players)})" for name, claim in sorted(state.claims.items())),
        "crisis": state.crisis,
        "eyes": _numbers(state.eyes),
        "neutral": "; ".join(filter(None, [", ".join(_pieces(state.neutral)), counted(state.neutral.units, "")])),
        "waiting": state.waiting,
        "markup": state.markup,
    }
    last = f", or the most after round {state.options.rounds}" * bool(state.options.rounds)
    return [
        Line(f"Round {state.round}, {state.phase} phase. {state.options.vp} points win{last}.", "heading"),
        Grid(players, ("", "VP", *map(spelt, RESOURCES), "planets", "government")),
        _rows(politics),
        Line("Also `show PLAYER`, `show map`, `show 1.1`, `show cards`, `show powers`.", "quiet"),
        Line(standing(state), "standing"),
    ]


def _pieces(player: Player) -> list[str]:
    pieces = ((name, player.pieces[name]) for name in player.named())
    return [f"{name}{_aboard(it)} in {it.at}" for name, it in pieces]


def _aboard(piece: Piece) -> str:
    listed = ", ".join([*sorted(piece.roles), *piece.cargo, *filter(None, [piece.band])])
    return f" ({listed})" if listed else ""


def _numbers(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {number}" for name, number in sorted(numbers.items()) if number)


def _cubes(cubes: Mapping[str, list[str]]) -> list[str]:
    return [f"{card} against {name}" for name, cards in sorted(cubes.items()) for card in cards]


def _commitments(player: Player) -> dict[str, Figure]:
    """What hangs on the government, as the sheet shows it and `undo` compares it."""
    investment = player.investment
    return {
        "grants": [it.kind for it in player.grants],
        "achieved": player.achieved,
        "mercenaries": mercenaries_of(player),
        "rival": player.rival or "",
        "named": [f"{name} for {card}" for card, name in sorted(player.named_for.items())],
        "macro investment": f"{investment.amount} AWE in round {investment.round}" if investment else "",
        "anomalies": player.anomalies,
        "secret": player.secrets,
        "pressure": _cubes(player.pressure),
        "campaigns": _cubes(player.campaigns),
    }


def _counselors(player: Player) -> list[str]:
    return [
        it.name + (" (final)" if it.final else f" (+{it.upgrades})" * bool(it.upgrades)) for it in player.counselors
    ]


def sheet(state: State, player: Player) -> list[Block]:
    forecast = {resource: player.accounts[resource] + net(state, player, resource) for resource in RESOURCES}
    accounts = [
        (spelt(it), player.accounts[it], income(state, player, it).total, upkeep(state, player, it).total, forecast[it])
        for it in RESOURCES
    ]
    pools = (
        f"{pool} {left(state, player, pool).total} of {capacity(state, player, pool).total}" for pool in CAPACITIES
    )
    details = {
        "capacity": ", ".join(pools),
        "actions": f"{actions_left(state, player)}; {plural(left(state, player, 'votes').total, 'vote')}",
        "trade": worded_ratios(state, player),
        **{label: described(state, label, owner=False) for label in state.planets(player)},
        "pieces": _pieces(player),
        "units": player.units,
        "fleet limit": state.easy and str(fleet_limit(state, player).total),
        "techs": player.techs,
        "factions": factions(player),
        "policies": [name + " (asleep)" * (name not in awake(state, player)) for name in player.policies],
        "counselors": _counselors(player),
        "cards": player.cards,
        "favor": _numbers(player.favor),
        "eyes": _numbers(player.eyes),
        "debt to": _numbers(player.loans),
        **_commitments(player),
        "discovered": state.discovered(player),
        "enemies": state.enemies(player),
        "casus belli": state.casus(player),
        "sanctions": player.sanctions,
        "owed": player.owed,
    }
    planets = f"{plural(len(state.planets(player)), 'planet')} of {size(state, player).total}"
    warnings = ["Over the state size: the next income is skipped."] * skips_income(state, player)
    warnings += [f"The next income leaves a debt of {-now} {spelt(it)}." for it, now in forecast.items() if now < 0]
    return [
        Line(f"{player.name}: {player.government}, {points(state, player).total} VP, {planets}", "heading"),
        Grid(accounts, ("", "account", "income", "upkeep", "after next income")),
        *(Line(text, "warning") for text in warnings),
        _rows(details),
    ]


def cards(state: State) -> list[Block]:
    """What the table has taught the referee."""
    rows = [(name, ", ".join(effects) or "no effect") for name, effects in sorted(state.definitions.items())]
    rows += [(line, f"costs {worded(price)}") for line, price in sorted(state.prices.items())]
    return [Grid(rows) if rows else Line("No card has been defined, and no price given. `show effects` says how.")]


def icons(state: State) -> list[Block]:
    def status(name: str, guess: str) -> str:
        known = state.icons.get(name, {}).get(guess)
        return f"{spelt(guess)} is {spelt(known)}" if known else f"{spelt(guess)}?"

    rows = [(name, ", ".join(status(name, guess) for guess in found)) for name, found in sorted(guesses().items())]
    return [
        Line("The icons that we had to guess. Correct one like `icon slave labor awe is food`.", "heading"),
        Grid(rows),
    ]


def _forms(forms: Mapping[str, tuple[str, str]]) -> Grid:
    return Grid([(f"{kind} {form}".strip(), meaning) for kind, (form, meaning) in forms.items() if kind != "special"])


def vocabulary() -> list[Block]:
    return [
        Line("define NAME = EFFECT, ...", "heading"),
        _forms(STANDING | KEYWORDS),
        Line("The terms of `use NAME`:", "heading"),
        _forms(TERMS),
        Line("Deeds, which happen `on EVENT`, or else on use:", "heading"),
        _forms(DEEDS),
        Line("Events:", "heading"),
        Grid(list(EVENTS.items())),
        Line(
            "Each may end in `per [N] COUNT`, `if [N] X`, `unless [N] X`, `max N` or `min N`. X is a COUNT or a card."
        ),
        Line("A standing effect may end in `for everyone`."),
        Grid([("THING", f"a unit, a building, or {', '.join(GROUPS)}"), ("COUNT", ", ".join(COUNTS))]),
    ]


def _player_figures(state: State, player: Player) -> Iterator[tuple[str, Figure]]:
    yield from ((spelt(resource), player.accounts[resource]) for resource in RESOURCES)
    yield from ((f"{pool} capacity", left(state, player, pool).total) for pool in CAPACITIES)
    yield from ((f"{kind} actions", left(state, player, kind).total) for kind in ACTIONS)
    yield from ((f"eyes on {name}", eyes) for name, eyes in player.eyes.items())
    yield from ((name, it.at + _aboard(it)) for name, it in player.pieces.items())
    yield from ((f"{name} favor", favor) for name, favor in player.favor.items() if favor)
    yield from ((f"debt to {name}", debt) for name, debt in player.loans.items())
    yield from _commitments(player).items()
    yield "place", "out" * player.out
    yield "government", player.government
    yield from {
        "victory points": points(state, player).total,
        "votes": left(state, player, "votes").total,
        "objectives": player.goals,
        "owed": player.owed,
        "sanctions": player.sanctions,
        "development aid": player.aid,
    }.items()
    yield from {
        "units": player.units,
        "technologies": player.techs,
        "factions": player.factions,
        "policies": player.policies,
        "counselors": _counselors(player),
        "cards": player.cards,
        "trade investments": player.invested,
        "discovered": state.discovered(player),
        "casus belli": state.casus(player),
    }.items()


def figures(state: State) -> dict[str, Figure]:
    found: dict[str, Figure] = {"round": state.round, "phase": state.phase, "first player": state.first}
    found |= {"to act": active(state).name, "passed": state.turn.passed}
    for player in state.players:
        found |= {f"{player.name}'s {label}": figure for label, figure in _player_figures(state, player)}
    found |= {label: state.at(label).kind for label in state.tiles}
    for label, system in state.charted():
        found |= {f"{label} owner": system.owner or "", f"{label} yield": system.yields}
        found |= {f"{label} buildings": system.buildings, f"{label} blockade": system.blockade or ""}
        found |= {f"{label} embassy": system.embassy or "", f"{label} route": "yes" * system.route}
        numbers = {"level": system.level, "shield": system.shield, "bombardment": system.bombardment}
        numbers |= {"eyes": system.eyes, "cult network": system.cult}
        found |= {f"{label} marks": [it for it in marks(system) if it != "embassy"]}
        found |= {f"{label} wonder": f"{system.holder}'s {system.wonder}" * bool(system.wonder)}
        found |= {f"{label} bought buildings": [f"{it.holder}'s {it.building}" for it in system.leases]}
        numbers |= {f"network of {name}": level for name, level in system.networks.items()}
        numbers |= {f"guard of {name}": level for name, level in system.guards.items()}
        found |= {f"{label} {name}": number for name, number in numbers.items() if number}
    found |= {f"war of {war.attacker} on {war.defender}": _war(war).partition(", ")[2] for war in state.wars}
    found |= {f"{name} claimed by": claim.players for name, claim in state.claims.items()}
    found |= {f"effects of {name}": effects for name, effects in state.definitions.items()}
    found |= {f"eyes on {name}": eyes for name, eyes in state.eyes.items() if eyes}
    found |= {f"icon {old} of {name}": new for name, icons in state.icons.items() for old, new in icons.items()}
    found |= {f"neutral {name}": it.at + _aboard(it) for name, it in state.neutral.pieces.items()}
    return found | {
        "neutral units": state.neutral.units,
        "waiting pirates": state.waiting,
        "underground markup": state.markup,
        "contracts": [*map(_contract, state.contracts), *(f"federation of {joined(it)}" for it in state.federations)],
        "laws": [law.name for law in state.laws],
        "proposed law": state.proposal.name if state.proposal else "",
        "cube on the center": state.center_cube or "",
        "crisis": state.crisis,
        "winners": state.winners,
    }
