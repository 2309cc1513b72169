"""The values that `get` and `why` know."""

from collections.abc import Callable, Iterable
from typing import Any

from referee.engine.paths import Paths
from referee.engine.questions import Question
from referee.engine.sums import Sum
from referee.engine.visibility import EVERYONE, OWNER, OWNER_AND_HOST, Visibility
from referee.games.galactic_senate.actions import counting_action
from referee.games.galactic_senate.board import galaxy
from referee.games.galactic_senate.defining import TECH_COST
from referee.games.galactic_senate.economy import civilian, production, provisions, research
from referee.games.galactic_senate.inputs.gap_questions import Define
from referee.games.galactic_senate.inputs.gaps import Gaps, defined, gap_name, is_of_a_tech, meaning
from referee.games.galactic_senate.inputs.naming import LEADER, PLANET, PLAYER, SIGNED, SYSTEM, UNIT
from referee.games.galactic_senate.military import movement, space_battles
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import in_english, sources
from referee.games.galactic_senate.model.pieces import Leader, Planet, Unit
from referee.games.galactic_senate.model.state import JOBS, Battle, Bonus, Player, State
from referee.games.galactic_senate.senate import meetings
from referee.language.names import spelt
from referee.language.slots import Name, Number, Text
from referee.reply import Term

paths = Paths(
    player=PLAYER, other=PLAYER, system=SYSTEM, a=SYSTEM, b=SYSTEM, planet=PLANET, unit=UNIT, leader=LEADER,
    tech=research.TECH, thing=Text(1), key=Text(1),
)  # fmt: skip


def _with_gaps(
    pattern: str, text: str, rule: str, sum: Callable[..., Any], needs: str = "", seen_by: Visibility = EVERYONE
) -> None:
    """A path that never asks: it is null while a figure is missing, and `why` says which."""

    def get(state: State, *named: Any) -> Any:
        gaps = Gaps(state)
        value = sum(gaps, *named)
        return None if gaps.missing else value

    def explain(state: State, *named: Any) -> list[Term]:
        gaps = Gaps(state)
        sum(gaps, *named)
        return [Term(f"not known yet: {meaning(*it)}, `define {' '.join(it)}=N`", 0, "gaps") for it in gaps.missing]

    paths.value(pattern, text, rule, get, explain=explain, needs=needs, seen_by=seen_by)


def _topic(_: State, question: Question[Any] | None) -> str | None:
    return question.topic if question else None


def _missing(_: State, question: Question[Any] | None) -> list[str] | None:
    return [".".join(it) for it in question.missing] if isinstance(question, Define) else None


def _counted(stock: str) -> Callable[[State, Player], int | Sum]:
    """During the action that counts it, a stock has that action's working."""

    def get(state: State, player: Player) -> int | Sum:
        held: int = getattr(player, stock)
        action = counting_action(state, player, stock)
        if action is None:
            return held
        return Sum([*action.working, *sums.nonzero(Term("corrected", held - Sum(action.working).total, "corrections"))])

    return get


def _in_battle(sum: Callable[[Gaps, Battle, Unit], Sum]) -> Callable[[Gaps, Unit], Sum | None]:
    return lambda gaps, unit: sum(gaps, battle, unit) if (battle := space_battles.battle_of(gaps.state, unit)) else None


def _names(things: Iterable[Player | Planet | Leader]) -> list[str]:
    return [it.name for it in things]


def _effects(state: State, player: Player) -> list[str]:
    named = ((it.name if it.name == it.label else f"{it.name} ({it.label})", it) for it in sources(state, player))
    return [f"{name}: {in_english(source.effects)}" for name, source in named]


def _upgrades(_: State, unit: Unit) -> list[str]:
    return [f"{f'{it.tech} ' if it.tech else ''}level {it.level}{' mini' if it.mini else ''}" for it in unit.upgrades]


def _project(_: State, player: Player, tech: str) -> int:
    return player.projects.get(spelt(tech, player.projects) or tech, 0)


paths.value("question", "what the open question is about", "open-question", _topic, of_question=True)
paths.value(
    "missing",
    "the figures that a held line needs",
    "gaps",
    _missing,
    of_question=True,
    seen_by=OWNER.when(lambda state: state.phase in ("research", "empire")),
    of_turn=True,
)
paths.value(
    "defs.THING.KEY",
    "a figure that the table supplied",
    "gaps",
    lambda state, *it: defined(state, *gap_name(*it)),
    seen_by=OWNER.when(lambda state, *it: is_of_a_tech(state, *gap_name(*it)), instead=TECH_COST),
)
paths.value("distance.A.B", "the cheapest way, whatever the range", "route", movement.distance, needs="map")
paths.value(
    "battle", "the system of the battle", "combat", lambda state: state.battle and state.battle.system, needs="map"
)
paths.value(
    "motion", "how this round's last vote went", "senate", lambda state: state.this_round.motion, needs="senate"
)
paths.value("ruler", "the Galactic Ruler", "ruler", lambda state: state.ruler, needs="senate")
paths.value("pace", "plain or brisk", "pace", lambda state: state.options.pace, needs="chits", rare=True)
paths.value("last", "whether this is the last round", "winning", lambda state: state.last_round, needs="senate")

paths.field("PLAYER.cr", "credits; below 0 they are debt", "cr-gains", SIGNED)
paths.field("PLAYER.ga", "Galactic Achievements, the score", "achievements", SIGNED)
paths.field("PLAYER.intel", "Intel chits", "intel-chits", Number())
paths.value("PLAYER.rp", "research points to spend", "research", _counted("rp"))
paths.value("PLAYER.lp", "labour points to spend", "lp", _counted("lp"))
paths.field("PLAYER.reserved", "LP set aside for the next production", "reserve", Number())
paths.field("PLAYER.ban", "the last round without hiring, or 0", "caught", Number(), needs="diplomacy")
paths.value("PLAYER.pop", "civilians", "provisions", provisions.population)
paths.value("PLAYER.fp", "food points", "provisions", provisions.food, seen_by=OWNER_AND_HOST)
paths.value("PLAYER.short", "FP lacking", "food", provisions.shortfall, seen_by=OWNER_AND_HOST)
paths.value("PLAYER.revenue", "CR a round", "revenue", civilian.revenue)
_with_gaps("PLAYER.upkeep", "CR a round for planets and leaders", "upkeep", civilian.upkeep)
_with_gaps("PLAYER.labour", "LP a production, before maintenance", "lp", production.labour, seen_by=OWNER_AND_HOST)
_with_gaps(
    "PLAYER.maintenance",
    "LP a production for units",
    "maintenance",
    production.maintenance,
    seen_by=OWNER_AND_HOST,
)
paths.value("PLAYER.votes", "votes in the Senate", "voting", meetings.votes)
paths.value(
    "PLAYER.level.OTHER",
    "the diplomatic level",
    "levels",
    lambda state, *two: state.relation(*_names(two)).level,
    needs="diplomacy",
)
paths.value("PLAYER.project.TECH", "RP in an unfinished project", "research", _project, seen_by=OWNER.only("TECH"))
_with_gaps(
    "PLAYER.supply.SYSTEM", "supply there", "supply", lambda gaps, it, at: galaxy.supply(gaps, it.name, at), needs="map"
)
paths.value(
    "PLAYER.demand.SYSTEM",
    "supply needed there",
    "supply-cost",
    lambda state, it, at: galaxy.demand(state, it.name, at),
    needs="map",
)
for _key in Bonus.__struct_fields__:
    _text = {"science": "RP per scientist", "range": "range"}.get(_key, _key.upper())
    paths.value(
        f"PLAYER.bonus.{_key}",
        f"lasting extra {_text}",
        "gap-techs",
        lambda _, it, key=_key: getattr(it.bonus, key),
        needs="map" if _key == "range" else "",
    )

paths.value("PLAYER.capital", "the capital", "empire", lambda _, player: player.capital)
paths.value("PLAYER.chits", "chits flipped this round", "chits", lambda _, player: player.chits, needs="chits")
paths.value(
    "PLAYER.laid", "chits sealed this round", "sealed", lambda _, player: player.laid, needs="chits", seen_by=OWNER
)
paths.value(
    "PLAYER.colonies", "colonies, with the homeworld", "voting", lambda state, it: _names(state.colonies_of(it.name))
)
paths.value(
    "PLAYER.units",
    "ships and troops",
    "maintenance",
    lambda state, player: [unit.name for unit in state.units_of(player.name) if not unit.is_station],
)
paths.value("PLAYER.leaders", "leaders", "leaders", lambda state, player: _names(state.leaders_of(player.name)))
paths.value("PLAYER.techs", "finished techs", "research", lambda _, player: player.techs, seen_by=OWNER)
paths.value("PLAYER.minis", "miniaturized techs", "miniaturization", lambda _, it: it.minis, seen_by=OWNER, rare=True)
paths.value("PLAYER.effects", "lasting effects in force", "effects", _effects, seen_by=OWNER, rare=True)
paths.value("PLAYER.projects", "unfinished techs", "research", lambda _, player: sorted(player.projects), seen_by=OWNER)
paths.value(
    "PLAYER.range",
    "systems in range",
    "range",
    lambda state, it: galaxy.in_range(state, it.name),
    needs="map",
    explain=galaxy.range_working,
)
paths.value(
    "PLAYER.contacts",
    "players in contact",
    "contact",
    lambda state, it: galaxy.contacts(state, it.name),
    needs="map",
    explain=galaxy.contact_working,
)
paths.value("PLAYER.explored", "systems explored", "exploring", lambda _, player: player.explored, needs="map")
paths.value(
    "PLAYER.enemies", "players at war with", "war", lambda state, player: state.enemies(player.name), needs="diplomacy"
)
paths.value(
    "PLAYER.yellow",
    "yellow casus belli held against",
    "casus-belli",
    lambda _, player: player.yellow,
    needs="diplomacy",
)
paths.value(
    "PLAYER.red", "red casus belli held against", "casus-belli", lambda _, player: player.red, needs="diplomacy"
)

paths.value("PLANET.owner", "its owner", "ownership", lambda _, planet: planet.owner)
paths.value(
    "PLANET.terrain", "its terrain; none for an outpost", "ownership", lambda _, planet: planet.terrain, rare=True
)
paths.value("PLANET.system", "its system", "ownership", lambda _, planet: planet.system, needs="map")
for _job in JOBS:
    paths.field(f"PLANET.{_job}s", f"its {_job}s", "secrets", Number(), seen_by=OWNER)
paths.value("PLANET.pop", "its civilians", "provisions", lambda _, planet: planet.pop)
_with_gaps("PLANET.potential", "its LP potential", "lp", lambda gaps, it: gaps.potential(it) if it.is_colony else 0)
paths.field("PLANET.morale", "steps from its starting morale", "gap-unrest", SIGNED)
paths.value("PLANET.troops", "troops on it", "transfer", lambda state, planet: len(state.troops(planet)))
paths.value(
    "PLANET.station", "its station's level, or 0", "stations", lambda state, planet: state.station_level(planet)
)
_with_gaps("PLANET.max", "units that it can build in an action", "build-max", production.building_max)
paths.value(
    "PLANET.damage",
    "its station's damage",
    "damage",
    lambda state, it: unit.damage if (unit := state.station(it)) else 0,
)

paths.value("UNIT.owner", "its owner", "ownership", lambda _, unit: unit.owner)
paths.value("UNIT.at", "its system, or a troop's planet", "movement", lambda _, unit: unit.at, needs="map")
paths.value(
    "UNIT.aboard", "the transport that carries it", "transports", lambda _, it: it.aboard, needs="map", rare=True
)
paths.value("UNIT.damage", "armour lost", "damage", lambda _, unit: unit.damage)
_with_gaps("UNIT.upkeep", "its maintenance, with upgrades", "upgrades", production.unit_upkeep, seen_by=OWNER_AND_HOST)
paths.value("UNIT.spent", "the MP of its last move", "route", lambda _, unit: Sum(unit.trip), needs="map")
_with_gaps("UNIT.mp", "its MP left in battle", "combat", _in_battle(space_battles.mp_left), needs="map")
_with_gaps("UNIT.def", "its defence in battle", "combat", _in_battle(space_battles.defence), needs="map")
paths.value(
    "UNIT.upgrades",
    "the levels of its upgrades",
    "upgrades",
    _upgrades,
    seen_by=OWNER,
)

paths.value("LEADER.at", "where the leader is posted", "leaders", lambda _, leader: leader.at, needs="map")
paths.field("LEADER.state", "active or inactive", "leaders", Name("state", ("active", "inactive")))
