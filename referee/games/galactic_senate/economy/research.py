"""The Research action. Techs and projects are secret."""

from referee.engine.play import change
from referee.engine.sealing import break_seal
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER
from referee.games.galactic_senate.actions import gain, open_action
from referee.games.galactic_senate.defining import ask_for_effect
from referee.games.galactic_senate.inputs.gap_questions import gap_value
from referee.games.galactic_senate.inputs.gaps import NAMED, RANK, defined, keys_of
from referee.games.galactic_senate.inputs.naming import OWN_WORDS, NumberAfterName, Word, near_names, old_or_new
from referee.games.galactic_senate.inputs.offers import At
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import lasting
from referee.games.galactic_senate.model.state import Action, Player, Senate, State
from referee.language.names import fold, spelt
from referee.language.slots import Number, Offer, Words
from referee.reply import Term

verbs = Verbs()
MOST_TECHS = 2
MOST_PROJECTS = 2
TECH = Word("tech")


def research_points(state: State, player: Player) -> Sum:
    scientists = sum(it.scientists for it in state.colonies_of(player.name))
    effects = [*lasting(state, player, "science", scientists), *lasting(state, player, "rp")]
    return sums.research_points(scientists, player.bonus.science, player.bonus.rp, effects)


def begin(play: Senate, player: Player, action: Action) -> None:
    points = research_points(play.state, player)
    action.working = [*points.terms, *sums.nonzero(Term("held already", player.rp, "research"))]
    play.working[:] = action.working
    play.say(f"{player.name}: counts research points, {change('RP', player.rp, player.rp + points.total)}.")
    player.rp += points.total


def close(play: Senate, player: Player) -> None:
    if player.rp:
        gain(play, player, "rp", -player.rp, "loses what is unspent", "research")


def learn(player: Player, tech: str) -> None:
    player.projects.pop(spelt(tech, player.projects) or tech, None)
    if not spelt(tech, player.techs):
        player.techs.append(tech)


def own_techs(at: At) -> list[Offer]:
    """The host's screen is shared, so there the name is typed."""
    return [*at.state.player(at.player).techs] if at.private else [Words("a tech", "Tech-A", most_words=1)]


OWN_TECH = TECH.offering(own_techs)


def finished_tech(play: Senate, player: Player, typed: str, rule: str) -> str:
    """In its owner's spelling."""
    break_seal(play, player.name, of=f"{player.name}'s techs")
    tech = spelt(typed, player.techs)
    play.require(tech, rule, f"{player.name} has no finished tech of that name.")
    return tech or typed


def _techs(at: At) -> list[Offer]:
    player = at.state.player(at.player)
    return old_or_new("tech", player.projects, at.state, player.techs) if at.private else []


def _stakes(at: At) -> list[Offer]:
    """Up to what the tech lacks, which for a third project is the only legal amount."""
    player, tech = at.state.player(at.player), at.given["tech"]
    cost, paid = defined(at.state, tech, "rp"), player.projects.get(spelt(tech, player.projects) or tech, 0)
    return [Number(0, player.rp if cost is None else min(player.rp, max(0, int(cost) - paid)))]


@verbs.add(
    "research TECH [RP]",
    "puts RP into a tech, by default all that it takes; a code name will do",
    example="research laser 3",
    seen_by=OWNER,
    tech=TECH.offering(_techs),
    rp=NumberAfterName().offering(_stakes),
)
def research(play: Senate, tech: str, rp: int | None = None) -> None:
    player, action = open_action(play, "Researching", "research")
    free = fold(tech) not in (*OWN_WORDS, RANK) and keys_of(fold(tech)) is NAMED
    play.insist(free, "names", f'"{tech}" has its own meaning in a line, so the tech needs another name.')
    play.insist(not spelt(tech, player.techs), "research", f"{player.name} already has that tech.")
    tech = spelt(tech, player.projects) or tech
    play.require(rp is None or rp <= player.rp, "research", f"{player.name} has {player.rp} RP, not {rp}.")
    allowed = tech in action.techs or len(action.techs) < MOST_TECHS
    play.require(allowed, "research", f"{player.name} has worked on {MOST_TECHS} techs in this action, the most.")
    cost = gap_value(play, tech, "rp")
    before = player.projects.get(tech, 0)
    lacking = max(0, cost - before)
    rp = min(player.rp, lacking) if rp is None else rp
    play.require(rp <= lacking, "research", f"That tech lacks only {lacking} RP, and nobody overpays.")
    play.insist(rp or not lacking, "research", "Put at least 1 RP into it.")
    room = rp >= lacking or tech in player.projects or len(player.projects) < MOST_PROJECTS
    text = f"{player.name} has {MOST_PROJECTS} unfinished projects, so a third must be paid in full ({cost} RP)."
    play.require(room, "research", text)
    gain(play, player, "rp", -rp, "researches", "research")
    if tech not in action.techs:
        action.techs.append(tech)
    if rp >= lacking:
        learn(player, tech)
        play.instruct("Mark it complete.")
        ask_for_effect(play, player, tech)
        return
    if tech not in player.projects and near_names(tech, player.projects):
        play.warn(
            f"That is a new project, named much like another. `peek {player.name}` lists them; `undo` if need be."
        )
    player.projects[tech] = before + rp
    play.say(f"The project stands at {before + rp} of {cost} RP.")
