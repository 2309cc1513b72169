"""Intel actions. The table rolls for success and reports it; the referee does what follows."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct

from referee.engine.questions import Confirm
from referee.engine.verbs import Verbs
from referee.errors import Invalid, Refused
from referee.games.galactic_senate import sums
from referee.games.galactic_senate.actions import gain, in_action, open_action, pay, require_another
from referee.games.galactic_senate.asking import Report, roll_d10
from referee.games.galactic_senate.board import damage, pick
from referee.games.galactic_senate.civilian import shift_morale, unrest_check
from referee.games.galactic_senate.diplomacy import shift_level
from referee.games.galactic_senate.galaxy import in_range, require_contact
from referee.games.galactic_senate.gaps import Figures, defined, figure, worked_out
from referee.games.galactic_senate.naming import LEADER, PLACE, PLANET, PLAYER, PLAYERS, SYSTEM, UNIT, UNITS, WrongKind
from referee.games.galactic_senate.sheet import INTEL_ACTIONS, SHEET, Mission, Penalty
from referee.games.galactic_senate.state import Action, Leader, Planet, Player, Senate, State, Unit
from referee.language.names import fold
from referee.language.slots import Name, Number, Slot, Text
from referee.views import joined, plural

verbs = Verbs()
INTEL_ACTION = Name("intel action", INTEL_ACTIONS, aliases={"assassinate": "subdue"})


class Target(Struct):
    """`victims` are the players affected, and `units` has a name for each point of sabotage."""

    name: str
    victims: list[str] = []
    units: list[Unit] = []
    leader: Leader | None = None
    colony: Planet | None = None


class Outcome(Struct, frozen=True):
    success: bool
    defence: int = 0
    card: bool = False
    caught: bool = False


class _Outcome(Slot[Outcome]):
    _WORD = Name("outcome", ("success", "fail", "card", "caught"), aliases={"failure": "fail", "failed": "fail"})

    def read(self, text: str, state: State) -> Outcome:
        typed = text.replace(",", " ").split()
        words = ["N" if word.isdigit() else self._WORD.read(word, state) for word in typed]
        caught = words[-1:] == ["caught"]
        match words[: len(words) - caught]:
            case ["success"]:
                return Outcome(True, caught=caught)
            case ["fail"] | ["fail", "card"]:
                return Outcome(False, card="card" in words, caught=caught)
            case ["fail", "N"]:
                return Outcome(False, Number().read(typed[1], state), caught=caught)
        raise Invalid("The outcome is `success`, `fail`, `fail N` or `fail card`, perhaps followed by `, caught`.")


class _TargetText(Text):
    def completions(self, start: str, state: State) -> list[str]:
        return [name for slot in (PLAYER, PLACE, LEADER, UNIT) for name in slot.completions(start, state)]


@in_action("diplomacy")
def _missions(state: State, name: str) -> Iterator[str]:
    others = [it.name for it in state.others(name)]
    targets = {
        "system": state.systems,
        "player": others,
        "units": [it.name for it in state.units if it.owner != name],
        "leader": [it.name for it in state.leaders],
        "pair": [", ".join(pair) for pair in combinations(others, 2)],
        "colony": [it.name for other in others for it in state.colonies_of(other)],
    }
    for row in SHEET.spy:
        stake = row.intel or int(defined(state, row.action, "intel") or 1)
        if stake <= state.player(name).intel:
            yield from (f"spy {row.action} {stake} {target}" for target in targets[row.target])


@verbs.add(
    "spy ACTION INTEL TARGET",
    "an intel action; `? intel` lists them",
    example="spy steal 1 Bob",
    candidates=_missions,
    action=INTEL_ACTION,
    intel=Number(),
    target=_TargetText(),
)
def spy(play: Senate, action: str, intel: int, target: str) -> None:
    player, turn = open_action(play, "Spying", "diplomacy")
    mission = sums.mission(action, intel)
    try:
        aim = _aim(play, player, mission, target)
    except WrongKind as error:
        raise Refused(f"spy-{action}", str(error)) from None
    for victim in aim.victims:
        require_another(play, player, victim)
        require_contact(play, player.name, victim)
    free = max(0, player.intel - turn.staked)
    text = f"{player.name} has {free} Intel{' that has not worked in this action' * bool(turn.staked)}, not {intel}."
    play.require(intel <= free, "intel-chits", text)
    if action == "subdue":
        stake = figure(play, "subdue", "intel")
        play.require(intel == stake, "spy-subdue", f"Subduing takes {stake} Intel, not {intel}.")
    if aim.colony:
        play.state.this_round.incited.append(aim.colony.name)
    _attempt(play, player, turn, mission, intel, aim)


def _aim(play: Senate, player: Player, mission: Mission, text: str) -> Target:
    state = play.state
    match mission.target:
        case "system":
            system = SYSTEM.read(text, state)
            play.require(system not in player.explored, "spy-scan", f"{player.name} has already explored {system}.")
            play.require(
                system in in_range(state, player.name), "spy-scan", f"{system} is out of {player.name}'s range."
            )
            return Target(system)
        case "player":
            name = PLAYER.read(text, state).name
            return Target(name, [name])
        case "pair":
            names = [it.name for it in PLAYERS.read(text, state)]
            play.insist(len(names) == len({*names}) == 2, "spy-break", "Name the two players whose treaty is to break.")
            return Target(joined(names), names)
        case "leader":
            leader = LEADER.read(text, state)
            return Target(leader.name, [leader.owner], leader=leader)
        case "colony":
            colony = PLANET.read(text, state)
            play.require(colony.is_colony, "spy-incite", f"{colony.name} is an outpost, not a colony.")
            tried = colony.name in state.this_round.incited
            play.require(not tried, "spy-incite", f"Somebody has already tried to incite {colony.name} this round.")
            return Target(colony.name, [colony.owner], colony=colony)
        case "units":
            return _aim_at_units(play, player, mission.amount, text)


def _aim_at_units(play: Senate, player: Player, points: int, text: str) -> Target:
    wanted = UNITS.read(text, play.state)
    spread = f", or {points} names for a point each (a name may repeat)" * (points > 1)
    play.insist(len(wanted) in (1, points), "spy-sabotage", f"Name one unit{spread}.")
    units = [it.unit for it in wanted if it.unit]
    by_type = [it for it in wanted if not it.unit]
    units += pick(
        play, by_type, lambda it: it.owner != player.name and it not in units, "The others have too few of the type {}."
    )
    names, owners = dict.fromkeys(it.name for it in units), dict.fromkeys(it.owner for it in units)
    return Target(joined(names), list(owners), units * (points // len(units)))


def _at_home(state: State, aim: Target) -> bool:
    places = [(it.owner, it.at) for it in aim.units] + ([(aim.colony.owner, aim.colony.name)] if aim.colony else [])
    homes = {player.name: state.system_of(player.home) for player in state.players if player.home}
    return any(homes.get(owner) == state.system_of(place) for owner, place in places)


def _attempt(play: Senate, player: Player, turn: Action, mission: Mission, stake: int, aim: Target) -> None:
    state = play.state

    def check(outcome: Outcome) -> None:
        play.insist(mission.caught or not outcome.caught, "intel-procedure", "A passive action has no repercussions.")
        held = sum(state.player(name).intel for name in aim.victims)
        text = f"The defence holds {held} Intel, not {outcome.defence}."
        play.require(outcome.defence <= held, "intel-chits", text)

    def options() -> list[str]:
        return [
            it + caught for caught in ("", ", caught") for it in ("success", "fail", "fail 1", "fail 2", "fail card")
        ]

    home = f" (+{sums.HOME_DEFENCE} defence: a home system)" * _at_home(state, aim)
    text = f"Roll for {mission.action} with {stake} Intel on {aim.name}{home}. How does it go?"
    form = "`success`, `fail`, `fail N` (against N Intel) or `fail card`"
    form += "; add `, caught` for repercussions" * bool(mission.caught)
    outcome = play.ask(
        Report[Outcome](player.name, text, "gap-intel-roll", _Outcome(), options, check=check, form=form, topic="intel")
    )
    if outcome is None:
        return
    defence = sums.intel_defence(outcome.defence, _at_home(state, aim)).total
    lost = 0 if outcome.success else sums.intel_lost(stake, defence, outcome.card)
    turn.staked += stake - lost
    if lost:
        against = "a card" if outcome.card and defence < 2 else f"defence {defence}"
        gain(play, player, "intel", -lost, f"fails against {against}", "intel-chits")
    else:
        play.say(f"{player.name} {'succeeds' if outcome.success else 'fails unopposed'}, and keeps the Intel.")
    if outcome.caught and mission.caught:
        _repercussions(play, player, mission.caught, aim.victims)
    if outcome.success:
        _succeed(play, player, mission, stake, aim)


def _repercussions(play: Senate, player: Player, penalty: Penalty, victims: list[str]) -> None:
    gain(play, player, "ga", -penalty.ga, "is caught", "caught")
    for victim in victims:
        if penalty.levels:
            shift_level(play, player.name, victim, -penalty.levels)
        if penalty.casus:
            held: list[str] = getattr(play.state.player(victim), penalty.casus)
            held += [player.name] * (player.name not in held)
            play.say(f"{victim} holds a {penalty.casus} casus belli against {player.name}.")
    if penalty.ban:
        player.ban = max(player.ban, play.state.round + penalty.ban - 1)
        play.say(f"{player.name} can't hire a leader before round {player.ban + 1}.")


def _succeed(play: Senate, player: Player, mission: Mission, stake: int, aim: Target) -> None:
    rule = f"spy-{mission.action}"
    match mission.effect:
        case "look":
            play.instruct(f"{aim.name}: let {player.name} alone see {mission.look}.")
        case "rp-each":
            gain(play, player, "rp", mission.amount * stake, f"{mission.amount} RP for each Intel", rule)
        case "reduce":
            gain(play, play.state.player(aim.name), "intel", -mission.amount, f"loses up to {mission.amount}", rule)
        case "rp-roll":
            die = roll_d10(play, player.name, f"Roll a d10: the RP stolen, plus {mission.amount}.", rule)
            gain(play, player, "rp", die + mission.amount, f"steals {die} + {mission.amount}", rule)
        case "tech":
            die = roll_d10(play, player.name, "Roll a d10 for the tech stolen.", rule)
            picks = sums.techs_picked(die)
            loot = f"choose {plural(picks, 'tech')}" if picks else f"take a random tech of category {die}"
            play.instruct(f"{player.name}: {loot} from {aim.name}. `set {fold(player.name)}.techs` can record it.")
        case "damage":
            _sabotage(play, aim.units)
        case "bribe" if aim.leader:
            _bribe(play, player, aim.leader)
        case "kill" if aim.leader:
            play.state.leaders.remove(aim.leader)
            play.state.dead.append(aim.name)
            play.instruct(f"{aim.leader.owner}: {aim.name} is dead. Discard the card.")
        case "levels":
            shift_level(play, aim.victims[0], aim.victims[1], -mission.amount)
        case "morale" if aim.colony:
            shift_morale(play, aim.colony, -mission.amount)
            unrest_check(play, play.state.player(aim.colony.owner), f"the rebellion incited on {aim.name}")


def _sabotage(play: Senate, hits: list[Unit]) -> None:
    points = Counter(unit.name for unit in hits)

    def armours(figures: Figures) -> list[tuple[Unit, int]]:
        return [(unit, figures(unit.model, "armour")) for unit in play.state.units if unit.name in points]

    for unit, armour in worked_out(play, armours):
        damage(play, unit, points[unit.name], armour)


def _bribe(play: Senate, player: Player, leader: Leader) -> None:
    die = roll_d10(play, player.name, f"Roll a d10 for {leader.name}'s price.", "spy-bribe")
    working = sums.bribe_price(die, figure(play, leader.name, "hire"))
    price = int(working.amount)
    play.say(f"{leader.name} asks {price} CR ({working.label}).")
    if price > max(0, player.cr):
        play.say(f"{player.name} has only {player.cr} CR, so {leader.name} stays with {leader.owner}.")
    elif play.ask(
        Confirm(player.name, f"Pay {price} CR for {leader.name}?", "spy-bribe", gives_way=False, topic="pay")
    ):
        pay(play, player, "cr", price, f"bribes {leader.name}", "spy-bribe")
        play.instruct(f"{leader.owner}: hand {leader.name} to {player.name}.")
        leader.owner, leader.at = player.name, None
