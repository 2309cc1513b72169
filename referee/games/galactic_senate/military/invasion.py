"""Bombarding, invading and capturing planets. The table rolls the bombs."""

from collections.abc import Callable, Iterable

from referee.engine.play import change
from referee.engine.sealing import break_seal
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER_AND_HOST
from referee.english import plural
from referee.games.galactic_senate.actions import in_action, open_action
from referee.games.galactic_senate.board.placing import hand_over, listed, remove
from referee.games.galactic_senate.diplomacy.relations import require_hostility_allowed
from referee.games.galactic_senate.inputs.naming import PLANET
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.inputs.questions import OpenChoice
from referee.games.galactic_senate.military.ground_combat import fight_on_the_ground, garrison, invaders
from referee.games.galactic_senate.military.transports import put_down
from referee.games.galactic_senate.model.pieces import Planet
from referee.games.galactic_senate.model.reference_sheet import TROOP
from referee.games.galactic_senate.model.state import JOBS, Action, Player, Senate, State
from referee.language.slots import Name, Number

verbs = Verbs(needs="map")
CASUALTIES = (TROOP, *JOBS)


def _targets(line: str) -> Callable[[State], Iterable[str]]:
    return in_action("movement")(
        lambda state, name: (line.format(it.name) for it in state.planets if state.ships(name, it.system))
    )


def _below_own_ships(at: At) -> list[str]:
    return names_of(it for it in at.state.planets if it.owner != at.player and at.state.ships(at.player, it.system))


_TARGET = PLANET.offering(_below_own_ships)


def _in_orbit(play: Senate, doing: str, planet: Planet) -> tuple[Player, Action]:
    player, action = open_action(play, doing, "movement")
    require_hostility_allowed(play, player, planet.owner)
    play.require(
        play.state.ships(player.name, planet.system), "bombard", f"{player.name} has no ship at {planet.system}."
    )
    guards = play.state.forces(planet.owner, planet.system)
    play.require(not guards, "bombard", f"{planet.owner} still has {listed(guards)} at {planet.system}.")
    return player, action


@verbs.add(
    "bombard PLANET HITS",
    "reports the successful bombings",
    example="bombard Dune 3",
    candidates=_targets("bombard {} 1"),
    planet=_TARGET,
    hits=Number(),
)
def bombard(play: Senate, planet: Planet, hits: int) -> None:
    player, action = _in_orbit(play, "Bombarding", planet)
    play.require(planet.name not in action.bombarded, "bombard", f"{planet.name} has been bombarded in this action.")
    action.bombarded.append(planet.name)
    play.say(f"{player.name} bombards {planet.name}: {plural(hits, 'hit')}.")
    for hit in range(hits):
        casualty = _casualty(play, planet, (player.name, planet.owner)[hit % 2], f"Hit {hit + 1} of {hits}")
        if casualty is None:
            play.say(f"{plural(hits - hit, 'hit')} to spare {'is' if hits - hit == 1 else 'are'} lost.")
            return
        if casualty == TROOP:
            remove(play, [min(play.state.troops(planet, planet.owner), key=lambda troop: troop.number)])
        else:
            planet.lose_one(casualty)
            play.instruct(
                f"{planet.owner}: {planet.name} loses a {casualty}, {change('population', planet.pop + 1, planet.pop)}."
            )


def _casualty(play: Senate, planet: Planet, chooser: str, hit: str) -> str | None:
    def check(kind: str) -> None:
        if kind != TROOP:
            break_seal(play, planet.owner, seen_by=OWNER_AND_HOST, of=f"the jobs on {planet.name}")
        left = len(play.state.troops(planet, planet.owner)) if kind == TROOP else planet.working_as(kind)
        play.insist(left, "bombard", f"{planet.name} has no {kind}.")

    text, slot = f"{hit}: whom does {planet.name} lose?", Name("casualty", CASUALTIES)
    form = "A number or a word"
    question = OpenChoice[str](
        chooser,
        text,
        "bombard",
        slot,
        lambda: CASUALTIES,
        check=check,
        take_sole=True,
        listed=True,
        form=form,
        topic="casualty",
    )
    return play.ask(question)


@verbs.add(
    "capture PLANET", "takes a planet that has no defenders left", candidates=_targets("capture {}"), planet=_TARGET
)
def capture(play: Senate, planet: Planet) -> None:
    player, _ = _in_orbit(play, "Capturing", planet)
    troops = garrison(play.state, player.name, planet)
    text = f"{planet.name} still has {listed(troops)}. `invade` it, or fight at the table and report with `lose`."
    play.require(not troops, "bombard", text)
    if not invaders(play.state, player.name, planet):
        play.warn(f"{player.name} has no troops there, and it probably takes a ground invasion (rule invading).")
    _warn_of_peace(play, player, planet.owner)
    _take(play, player, planet)


@verbs.add(
    "invade PLANET",
    "fights on the ground with one's troops there",
    example="invade Dune",
    candidates=_targets("invade {}"),
    planet=_TARGET,
)
def invade(play: Senate, planet: Planet) -> None:
    player, action = _in_orbit(play, "Invading", planet)
    troops = invaders(play.state, player.name, planet)
    text = f"{player.name} has no troop aboard at {planet.system}. Troops `move` with a transport."
    play.insist(troops, "invading", text)
    action.invaded.append(planet.name)
    play.say(f"{player.name} invades {planet.name} with {listed(troops)}.")
    _warn_of_peace(play, player, planet.owner)
    if fight_on_the_ground(play, player.name, planet):
        _take(play, player, planet)
        put_down(play, invaders(play.state, player.name, planet), planet)


def _warn_of_peace(play: Senate, player: Player, owner: str) -> None:
    relation = play.state.relation(player.name, owner)
    if relation.war:
        return
    treaties = "They have no treaty to lose, and no war begins by itself."
    if relation.level:
        treaties = f"Their treaties stay at level {relation.level}, as the sheet ends none: `war` or `break` would."
    play.warn(f"{player.name} and {owner} are not at war. {treaties}")


def _take(play: Senate, player: Player, planet: Planet) -> None:
    play.say(f"{player.name} captures {planet.name} from {planet.owner}. Report any plunder with `gain`.")
    hand_over(play.state, planet, player.name)
