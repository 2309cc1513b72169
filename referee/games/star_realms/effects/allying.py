"""Factions and allies that cards lend, and cards that copy others."""

from referee.english import joined
from referee.games.star_realms.abilities import Source, resolve
from referee.games.star_realms.cards import FACTIONS
from referee.games.star_realms.choices import choose_one, choose_word
from referee.games.star_realms.grammar import effect
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.powers import has_word, powers
from referee.games.star_realms.state import Realms
from referee.games.star_realms.triggers import resolve_primaries, start_primaries


def _faction(play: Realms, source: Source) -> str:
    text = f"{source.label}: which faction?"
    faction = choose_word(play, source.player, text, "chosen-factions", FACTIONS, topic="faction") or FACTIONS[0]
    note(play, What.FACTION, source.player, faction, "chosen-factions", quiet=True)
    return faction


@effect("choose-faction", "choose a faction, which it has for the turn", see="chosen-factions", asks=True)
def _choose_faction(play: Realms, source: Source) -> None:
    source.card.faction = _faction(play, source)
    play.report(source.label, f"is {source.card.faction} for the turn")
    if play.state.turn.played[-1:] == [source.card.name] and not source.card.copies:
        play.state.tally.chosen.append(source.card.faction)


@effect(
    "ally FACTIONS",
    lambda factions: f"count as having a {joined(factions.split('/'))} ally this turn",
    see="lent-allies",
)
def _ally(play: Realms, source: Source, factions: str) -> None:
    if source.player is play.state.active:
        play.state.tally.allies += factions.split("/")
        play.report(source.label, f"an ally for {joined(factions.split('/'))}")


@effect("ally-chosen", "count as having an ally of a faction that you choose this turn", see="lent-allies", asks=True)
def _ally_chosen(play: Realms, source: Source) -> None:
    faction = _faction(play, source)
    _ally(play, source, faction)
    if play.state.in_app:
        play.state.tally.stand_ins.append(faction)


@effect("repeat-ally", "you may repeat an ally ability that you have used this turn", see="lent-allies", asks=True)
def _repeat_ally(play: Realms, source: Source) -> None:
    state, player = play.state, source.player
    known = [(name, powers(state.box[name]).by_key.get(key)) for name, key in state.tally.allies_used]
    used = [(name, it) for name, it in known if it and not it.ability.has("repeat-ally")]

    def check(name: str) -> None:
        play.insist(name in dict(used), "lent-allies", f"No ally ability of {name} has been used this turn.")

    text, none = f"{source.label} may repeat a card's ally ability.", f"{source.label}: no ally ability to repeat."
    name = choose_one(play, player, text, "lent-allies", lambda: list(dict(used)), check, optional=True, if_none=none)
    own = {power.key: power for card, power in used if card == name}
    if name and (key := choose_word(play, player, f"Which ability of {name}?", "lent-allies", list(own))):
        note(play, What.PICKED, player, name, "lent-allies", quiet=True)
        resolve(play, source, own[key].ability)


@effect(
    "copy-ship",
    "copy another ship of yours for the turn, with its abilities and faction",
    see="needle-target",
    asks=True,
)
def _copy_ship(play: Realms, source: Source) -> None:
    state, needle, player = play.state, source.card, source.player

    def can_be_copied(name: str) -> bool:
        card = state.box.get(name)
        return bool(card and card.is_ship and not has_word(card, "copy-ship") and name != needle.name)

    def models() -> list[str]:
        cards = state.ships(player) + (state.turn.played if state.options.needle == "played" else [])
        still_in_play = any(it is needle for it in player.in_play)  # a correction may have taken it
        return list(filter(can_be_copied, cards)) if still_in_play else []

    def check(card: str) -> None:
        play.insist(can_be_copied(card), "needle-target", f"{needle.name} copies another ship, not {card}.")
        when = "in play" if state.options.needle == "in-play" else "played this turn"
        play.require(card in models(), "needle-target", f"{player.name} has no {card} {when}.")

    text = f"Which ship does {needle.name} copy?"
    if model := choose_one(play, player, text, "needle-target", models, check, optional=state.in_app, topic="copy"):
        needle.copies = model
        note(play, What.COPIED, player, model, "needle-target")
        resolve_primaries(play, needle, player)
    else:
        play.report(source.label, "no ship to copy")


@effect(
    "copy-base",
    "you may copy any base in play until the turn ends, keeping this card's faction too",
    see="copying-bases",
    asks=True,
)
def _copy_base(play: Realms, source: Source) -> None:
    state, tower = play.state, source.card

    def models() -> list[str]:
        bases = (name for player in state.players for name in state.bases(player))
        return [name for name in bases if not has_word(state.box[name], "copy-base") and name != tower.name]

    def check(card: str) -> None:
        play.insist(card in models(), "copying-bases", f"{tower.name} copies another base in play, not {card}.")

    text, none = f"Which base does {tower.name} copy?", f"{source.label}: no base to copy."
    model = choose_one(
        play, source.player, text, "copying-bases", models, check, optional=True, if_none=none, topic="copy"
    )
    if model:
        tower.copies = model
        note(play, What.COPIED, source.player, model, "copying-bases")
        play.report(source.label, f"is {model} for the turn")
        start_primaries(play, tower)
