"""The paths of what hangs on governments and crises, and of the neutral fleets."""

from collections import Counter
from typing import get_args

from referee.engine.paths import Paths, insist_possible
from referee.games.sternenkinder.bookkeeping.income import mercenaries_of
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import SEELE_COUNSELORS, SEELE_SHIPS, abilities, abilities_of_kind
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.forces import forget_lost_units
from referee.games.sternenkinder.effects.holdings import flagship
from referee.games.sternenkinder.effects.sources import law_eyes
from referee.games.sternenkinder.fleets.neutrals import band_of
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.model.records import Counselor, Grant, Hire
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import Band, Mark, Piece, System, all_marks
from referee.games.sternenkinder.model.turns import sit_out
from referee.games.sternenkinder.model.words import ANY_NAME, FACTION, GRANT, PIECE, UNIT, CardName
from referee.games.sternenkinder.paths.hexes import HOLDER, NOBODY, require_tile
from referee.games.sternenkinder.powers.mercenary_slots import MERCENARIES
from referee.language.slots import ListOf, Name, Number, YesNo

MARKS = ("embassy", "branch", "mine", *get_args(Mark))


class _Carded(Name):
    """A card that can hold eyes."""

    def read(self, text: str, state: State) -> str:
        known = ANY_NAME.read(text, state)
        return known if known in (*state.definitions, *(it.name for it in state.laws)) else known.replace("-", " ")


def _dice(state: State) -> list[str]:
    return [*state.eyes, *(name for player in state.players for name in player.eyes)]


paths = Paths(hex=HEX, piece=PIECE, faction=FACTION, card=_Carded("card", _dice))

paths.value("eyes.CARD", "the die on a law, or on `kraken`, `hoard` or `ransom`", "law-keywords", law_eyes)
paths.value("markup", "the clans' markup on underground prices", "underground-prices", lambda state: state.markup)
paths.setter("markup", Number(-2, 2))(lambda play, value: setattr(play.state, "markup", value))
paths.value("neutral.units", "the neutral units", "neutral-fleets", lambda state: state.neutral.units, needs="map")
paths.value("neutral.pieces", "the neutral fleets", "neutral-fleets", lambda state: state.neutral.named(), needs="map")
paths.value(
    "neutral.PIECE.at",
    "a neutral fleet's hex",
    "neutral-fleets",
    lambda state, name: state.neutral.pieces.get(name, Piece("")).at or None,
    needs="map",
)
paths.value(
    "neutral.PIECE.kind",
    f"what it is: {', '.join(get_args(Band))}",
    "neutral-fleets",
    lambda state, name: band_of(state, state.neutral.pieces[name]) if name in state.neutral.pieces else None,
    needs="map",
)
paths.value("PLAYER.eyes.CARD", "the die on a card", "policies", lambda _, it, card: it.eyes.get(card, 0))
paths.value(
    "PLAYER.favor.FACTION", "an enterprise's or clan's favor", "favor", lambda _, it, name: it.favor.get(name, 0)
)
paths.setter("PLAYER.favor.FACTION", Number())(lambda _, value, it, name: it.favor.update({name: value}))
paths.field("PLAYER.anomalies", "anomalies researched", "anomalies", Number())
paths.value("PLAYER.debt", "AWE borrowed", "loan", lambda _, it: sum(it.loans.values()))
paths.value("PLAYER.rival", "an autocracy's rival", "rival", lambda _, it: it.rival)
paths.value("PLAYER.flagship", "the flagship's unit", "flagship", lambda _, it: flagship(it) or None)
paths.value("PLAYER.out", "whether they are out of the game", "anarchy", lambda _, it: it.out)
paths.value("PLAYER.achieved", "the objective cards taken", "government-objectives", lambda _, it: it.achieved)
paths.value("PLAYER.grants", "what is free to `take`", "grants", lambda _, it: [grant.kind for grant in it.grants])
paths.value(
    "PLAYER.mercenaries",
    "those of their units and counselors that are hired",
    "mercenaries",
    lambda _, it: mercenaries_of(it),
)
paths.value("HEX.wonder", "the space wonder there", "space-wonders", lambda state, at: state.at(at).wonder)
paths.value(
    "HEX.keeper", "whose wonder it is", "space-wonders", lambda state, at: state.at(at).wonder and state.at(at).holder
)
paths.value("HEX.eyes", "a wonder's or anomaly's level", "space-wonders", lambda state, at: state.at(at).eyes)
paths.value("HEX.branch", "whose branch office stands there", "branch-office", lambda state, at: state.at(at).branch)
paths.value(
    "HEX.network.cult", "the level of the cult's network", "cult", lambda state, at: state.at(at).cult, needs="map"
)


paths.value("HEX.marks", ", ".join(MARKS), "systems", lambda state, at: all_marks(state.at(at)))


def _system(play: Stern, label: str) -> System:
    require_tile(play, label)
    return play.state.chart(label)


@paths.setter("eyes.CARD", Number(0, 9999))
def set_law_eyes(play: Stern, value: int, name: str) -> None:
    state = play.state
    state.eyes[name] = max(0, value - law_eyes(state, name) + state.eyes.get(name, 0))


@paths.setter("PLAYER.eyes.CARD", Number(-12, 999))
def set_eyes(play: Stern, value: int, player: Player, name: str) -> None:
    insist_possible(
        play, value >= 0 or name == "stock market manipulation", "Only the stock market has red eyes, below 0."
    )
    player.eyes[name] = value


@paths.setter("neutral.units", ListOf(UNIT, may_be_empty=True))
def set_neutral_units(play: Stern, names: list[str]) -> None:
    insist_possible(
        play, not any(units()[name].has("civil") for name in names), "The neutral fleets have no civilian ships."
    )
    play.state.neutral.units = names


@paths.setter("neutral.PIECE.at", HEX)
def set_neutral_place(play: Stern, label: str, name: str) -> None:
    require_tile(play, label)
    insist_possible(play, name[0] == "f", "The neutral pieces are fleets, such as f1.")
    play.state.neutral.pieces.setdefault(name, Piece(label)).at = label


@paths.setter("neutral.PIECE.kind", Name("kind of neutral fleet", get_args(Band)))
def set_band(play: Stern, band: Band, name: str) -> None:
    piece_of(play, play.state.neutral, name).band = band


@paths.setter("PLAYER.debt", Number())
def set_debt(play: Stern, value: int, player: Player) -> None:
    lenders = [*player.loans, *(it.name for it in play.state.others(player.name) if it.government == "corporatocracy")]
    insist_possible(play, lenders or not value, "A debt is owed to a corporatocracy, and no other player has one.")
    player.loans = {lenders[0]: value} if value else {}


@paths.setter("PLAYER.rival", HOLDER)
def set_rival(play: Stern, name: str, player: Player) -> None:
    insist_possible(play, name != player.name, "A rival is another player.")
    player.rival = None if name == NOBODY else name


@paths.setter("PLAYER.flagship", ListOf(UNIT, may_be_empty=True))
def set_flagship(play: Stern, names: list[str], player: Player) -> None:
    insist_possible(
        play, len(names) <= 1 and {*names} <= {*player.units}, f"The flagship is one of {player.name}'s units."
    )
    player.named_for.pop("flagship", None)
    if names:
        player.named_for["flagship"] = names[0]


@paths.setter("PLAYER.out", YesNo())
def set_out(play: Stern, out: bool, player: Player) -> None:
    insist_possible(play, not out or any(it is not player for it in play.state.survivors), "Somebody must be left.")
    if player.out and not out:
        play.state.turn.passed = [name for name in play.state.turn.passed if name != player.name]
        play.state.conceded = [name for name in play.state.conceded if name != player.name]
    player.out = out
    sit_out(play.state)


@paths.setter(
    "PLAYER.achieved", ListOf(CardName("objective", lambda _: abilities_of_kind("objective")), may_be_empty=True)
)
def set_achieved(play: Stern, names: list[str], player: Player) -> None:
    """Each counts toward `goals`."""
    for name in names:
        insist_possible(
            play, play.state.taker(name) in (None, player.name), f"{play.state.taker(name)} has taken {name}."
        )
    player.goals = max(0, player.goals + len({*names}) - len(player.achieved))
    player.achieved = list(dict.fromkeys(names))
    player.investment = None if "macro investment" in names else player.investment


@paths.setter("PLAYER.grants", ListOf(GRANT, may_be_empty=True))
def set_grants(play: Stern, kinds: list[str], player: Player) -> None:
    """Those that were there keep their limits."""
    old, player.grants = player.grants, []
    for kind in kinds:
        index = next((index for index, it in enumerate(old) if it.kind == kind), None)
        player.grants.append(Grant(kind) if index is None else old.pop(index))


@paths.setter("PLAYER.mercenaries", ListOf(MERCENARIES.item, may_be_empty=True))
def set_mercenaries(play: Stern, names: list[str], player: Player) -> None:
    """Units that the player owns become mercenaries, and any that are lacking join. Those left out are dismissed."""
    ships = [name for name in names if name not in SEELE_COUNSELORS]
    insist_possible(play, not any(units()[name].has("civil") for name in ships), "A civilian ship is no mercenary.")
    kept = Counter(player.units) - (Counter(mercenaries_of(player)) - Counter(ships))
    player.units = list((kept | Counter(ships)).elements())
    lenders = {it.unit: it.lender for it in player.hired}
    player.hired = [Hire(name, lenders.get(name)) for name in ships if name not in (*SEELE_SHIPS, "mercenary")]
    player.counselors = [it for it in player.counselors if it.name not in SEELE_COUNSELORS]
    player.counselors += [Counselor(name) for name in SEELE_COUNSELORS if name in names]
    forget_lost_units(player)


def _likeliest(play: Stern, system: System, government: str) -> str:
    """Whose a mark is, where the line doesn't say: the speaker's, or else another's than the planet's owner."""
    others = [it for it in play.state.in_turn_order if it.name != system.owner]
    return play.speaker or next((it for it in others if it.government == government), others[0]).name


def _settle_wonder(system: System) -> None:
    from referee.games.sternenkinder.powers.wonders import furnish_habitat

    if system.wonder == "void habitat":
        furnish_habitat(system)


@paths.setter("HEX.wonder", CardName("wonder", lambda _: [*abilities_of_kind("wonder"), NOBODY], aliases={"-": NOBODY}))
def set_wonder(play: Stern, name: str, label: str) -> None:
    """At its first level. It is the planet's owner's, or else a logocracy's."""
    system = _system(play, label)
    if name == NOBODY:
        if system.wonder == "void habitat":
            system.vacate()
        system.wonder, system.keeper, system.eyes = None, None, 0
        return
    insist_possible(
        play, system.kind not in ("homeworld", "galactic center"), f"A wonder can't replace the {system.kind}."
    )
    insist_possible(
        play, all(it.wonder != name or it is system for it in play.state.systems.values()), f"There is only one {name}."
    )
    keeper = system.holder or _likeliest(play, system, "logocracy")
    if name != "void habitat" and (system.owner or system.kind in ("planet", "unknown")):
        system.vacate()
        system.kind, system.yields = "deep space", []
    system.wonder, system.keeper, system.eyes = name, keeper, max(1, min(system.eyes, abilities()[name].levels))
    _settle_wonder(system)


@paths.setter("HEX.keeper", HOLDER)
def set_keeper(play: Stern, name: str, label: str) -> None:
    system = _system(play, label)
    insist_possible(play, system.wonder and name != NOBODY, "A keeper is a player, and needs a wonder there.")
    system.owner, system.keeper = (name, None) if system.owner else (None, name)


@paths.setter("HEX.eyes", Number(0, 99))
def set_level(play: Stern, eyes: int, label: str) -> None:
    system = _system(play, label)
    insist_possible(play, system.wonder or system.kind == "anomaly", f"{label} has no wonder or anomaly.")
    levels = abilities()[system.wonder].levels if system.wonder else 0
    insist_possible(play, not levels or 0 < eyes <= levels, f"The {system.wonder} has levels 1 to {levels}.")
    system.eyes = eyes
    _settle_wonder(system)


@paths.setter("HEX.branch", HOLDER)
def set_branch(play: Stern, name: str, label: str) -> None:
    system = _system(play, label)
    insist_possible(
        play, name == NOBODY or system.owner not in (None, name), "A branch office is on another player's planet."
    )
    system.branch = None if name == NOBODY else name
    system.branch_in_slot &= name != NOBODY


@paths.setter("HEX.network.cult", Number(0, 4))
def set_cult(play: Stern, level: int, label: str) -> None:
    _system(play, label).cult = level


@paths.setter("HEX.marks", ListOf(Name("mark", MARKS), may_be_empty=True))
def set_marks(play: Stern, names: list[str], label: str) -> None:
    system = _system(play, label)
    insist_possible(play, system.owner or not {"embassy", "branch"} & {*names}, f"{label} has no colony.")
    system.embassy = system.embassy or _likeliest(play, system, "democracy") if "embassy" in names else None
    system.branch = system.branch or _likeliest(play, system, "corporatocracy") if "branch" in names else None
    system.branch_in_slot &= bool(system.branch)
    system.mines = (system.mines or [_likeliest(play, system, "")])[: names.count("mine")]
    system.marks = [mark for mark in get_args(Mark) if mark in names]
