"""`use` and `goal`: finding the card, reading its detail, and running its procedure."""

from typing import Any

from referee.english import joined
from referee.errors import Invalid, Refused
from referee.games.sternenkinder.data.tables import Amounts, abilities, abilities_of_kind, policies
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.effects.holdings import awake
from referee.games.sternenkinder.effects.sources import ability, effects, open_objectives, rule_of
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import count_action, outside_battle, require_in
from referee.games.sternenkinder.politics.governments import waits_for
from referee.games.sternenkinder.powers.catalog import PROCEDURES
from referee.games.sternenkinder.powers.usable import held_cards
from referee.games.sternenkinder.procedures.declaring import Procedure
from referee.games.sternenkinder.procedures.use import ANY_NUMBER, Use, achieve
from referee.language.signature import Parts
from referee.language.slots import Misfit


def _plain(use: Use) -> None:
    use.begin()


def _read(
    state: State, verb: str, name: str, procedures: list[Procedure], detail: str
) -> tuple[Procedure, dict[str, Any]]:
    complaints = []
    for procedure in procedures:
        try:
            return procedure, procedure.form.signature.read(detail, state)
        except Invalid as error:
            complaints.append(error)
    usage = joined((f"`{procedure.usage(f'{verb} {name}')}`" for procedure in procedures), "or")
    for complaint in complaints:
        if not isinstance(complaint, Misfit):
            raise complaint
    raise Invalid(f"{complaints[0]} Type {usage}.".strip())


def procedures_of(table: dict[str, list[Procedure]], name: str) -> list[Procedure]:
    return table.get(name) or [Procedure(Parts(""), _plain)]


def _needs_detail(name: str) -> bool:
    return all(words for it in procedures_of(PROCEDURES.uses, name) for words, _ in it.form.signature.forms)


def usable_cards(state: State, player: Player) -> dict[str, Source]:
    """The cards and moves that the player could use, at some time. A procedure may still turn them down."""
    held = held_cards(state, player)
    return {name: it for name, it in held.items() if it.kind != "objective" or name in PROCEDURES.uses}


def use_card(play: Stern, name: str, detail: str, price: Amounts | None) -> None:
    state, player = play.state, outside_battle(play)
    require_in(play, player)
    source = usable_cards(state, player).get(name) or _forced(play, player, name)
    use = Use(play, player, source, price)
    if not use.phases and name not in PROCEDURES.uses and all(it.kind != "usable" for it in effects(state, source)):
        raise Refused(source.rule, f"{use.title} has nothing to use: it works by itself.")
    procedure, arguments = _read(state, "use", name, procedures_of(PROCEDURES.uses, name), detail)
    procedure.terms(use)
    procedure.run(use, **arguments)
    if use.needs_turn:
        count_action(play, player)


def _forced(play: Stern, player: Player, name: str) -> Source:
    """A card that the player can't use is refused, unless the table overrules that."""
    card, policy = abilities().get(name), policies().get(name)
    play.insist(
        not card or card.kind != "objective", "government-objectives", f"An objective is claimed: `goal {name}`."
    )
    text = f"{player.name} doesn't have {name}."
    if name in player.policies and name not in awake(play.state, player):
        text = f"{name.capitalize()} is asleep: it needs {waits_for(name)}."
    elif card and card.crisis:
        text = f"That belongs to the crisis {card.crisis}, which isn't running."
    elif holders := [it.name for it in play.state.others(player.name) if name in usable_cards(play.state, it)]:
        more = " …" if _needs_detail(name) else ""
        text += f" {holders[0]} does: `{holders[0]}: use {name}{more}`."
    play.insist(card or policy, "defining", text)
    play.require(False, rule_of(name), text)
    eyes = player.eyes.get(name, 0)
    return Source(name, rule_of(name), eyes, policy.effects, "policy") if policy else ability(name, eyes)


def claim_of(play: Stern, player: Player, objective: str, price: Amounts | None) -> Use:
    use = Use(play, player, ability(objective, player.eyes.get(objective, 0)), price)
    use.limit, use.needs_turn = ANY_NUMBER, False
    return use


def claim_goal(play: Stern, name: str, detail: str, price: Amounts | None) -> None:
    state, player, rule = play.state, outside_battle(play), "government-objectives"
    play.insist(name in abilities_of_kind("objective"), rule, f"{name.capitalize()} is no objective that is claimed.")
    play.insist(not state.taker(name), rule, f"{state.taker(name)} has taken that card.")
    text = f"That is no objective of the {player.government}, nor of a predecessor."
    play.require(name in open_objectives(state, player), rule, text)
    use = claim_of(play, player, name, price)
    procedure, arguments = _read(state, "goal", name, procedures_of(PROCEDURES.goals, name), detail)
    if procedure.run is _plain:
        use.begin(f"{player.name} claims {name}.")
    else:
        procedure.run(use, **arguments)
    play.let_stand()
    if use.triggers_effects:
        achieve(play, player, name)
