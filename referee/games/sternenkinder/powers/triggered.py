"""Carrying out a card's triggered effects."""

from msgspec.structs import replace

from referee.english import counted
from referee.games.sternenkinder.bookkeeping.counts import ALL_COUNTS
from referee.games.sternenkinder.bookkeeping.eyes import add_eyes, add_favor
from referee.games.sternenkinder.bookkeeping.points import award
from referee.games.sternenkinder.bookkeeping.prices import credit
from referee.games.sternenkinder.bookkeeping.wars import owe, sanction
from referee.games.sternenkinder.economy.forces import add_units
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.effects.events import grant
from referee.games.sternenkinder.effects.icons import own_up
from referee.games.sternenkinder.effects.sources import effects
from referee.games.sternenkinder.effects.standing import amount_of, applies
from referee.games.sternenkinder.effects.vocabulary import Effect
from referee.games.sternenkinder.model.records import Counselor, Grant
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.politics.governments import adopt
from referee.language.slots import LARGEST_NUMBER

EVERY_ROUND = ("politics", "income", "economy", "after-economy", "battle", "end")  # their grants lapse
MOST_AT_ONCE = 99  # units, grants or sanctions


def carry_out(play: Stern, player: Player, source: Source, event: str) -> None:
    """In their order, so that each sees the eyes that the last has left."""
    state = play.state
    for it in effects(state, source):
        if source.kind not in ("faction", "wonder", "law"):
            source = replace(source, eyes=player.eyes.get(source.name, 0))
        if it.on == event and applies(state, player, source, it, ALL_COUNTS):
            amount = max(-LARGEST_NUMBER, min(amount_of(state, player, source, it, ALL_COUNTS), LARGEST_NUMBER))
            if it.most is not None:
                amount = min(amount, max(0, it.most - source.eyes) if it.kind == "eyes" else it.most)
            _do(play, player, source, it, amount)
            if it.guess and amount:
                own_up(play, source.name.capitalize())


def _do(play: Stern, player: Player, source: Source, it: Effect, amount: int) -> None:
    name, few, victim = source.name, min(amount, MOST_AT_ONCE), source.occasion.victim
    subject = f"{player.name} ({name})"
    match it.kind:
        case "gain":
            credit(play, player, {it.of: amount}, name)
        case "refund":
            credit(play, player, {of: paid // max(1, amount) for of, paid in source.occasion.amounts.items()}, name)
        case "owed":
            owe(play, player, amount)
        case "points":
            award(play, player, amount, name, source.rule)
        case "eyes":
            add_eyes(play, player, name, amount)
        case "die":
            add_eyes(play, player, name, amount - player.eyes.get(name, 0))
        case "favor":
            add_favor(play, player, it.thing, amount)
        case "grant":
            grant(play, player, Grant(it.thing, name, it.on in EVERY_ROUND, victim.name if victim else None), few)
        case "sanctions":
            for _ in range(few):
                sanction(play, player)
        case "unit" if few > 0:
            play.report(subject, f"gains {counted([it.thing] * few)}")
            add_units(play, player, [it.thing] * few, placed=it.on != "pirate")
        case "card" if it.thing not in player.cards:
            player.cards.append(it.thing)
            play.report(subject, f"holds {it.thing}")
        case "counselor" if all(own.name != it.thing for own in player.counselors):
            player.counselors.append(Counselor(it.thing))
            play.report(subject, f"gains the counselor {it.thing}")
        case "become" if player.government != it.thing:
            adopt(play, player, it.thing)
        case "discard":
            for pile in (pile for pile in (player.policies, player.cards) if name in pile):
                pile.remove(name)
                play.instruct(f"{player.name} discards {name}.")
        case "special":
            from referee.games.sternenkinder.powers.catalog import PROCEDURES

            if special := PROCEDURES.specials.get((name, it.on)):
                special(play, player, source.occasion)
