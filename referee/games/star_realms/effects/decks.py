"""Drawing, discarding, and moving cards between a player's piles."""

from referee.engine.state import clone
from referee.english import plural
from referee.games.star_realms import hand
from referee.games.star_realms.abilities import Source, discard_named
from referee.games.star_realms.acquiring import kind_in_english, receive
from referee.games.star_realms.choices import Pick, cards_from_hand, choose, choose_one, names_of, require_card
from referee.games.star_realms.grammar import MOST, PLACES, effect
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.state import Realms
from referee.language.slots import Name, Number


@effect("draw N", "draw {cards}")
def draw(play: Realms, source: Source, n: int) -> None:
    play.report(source.label, f"draw {n}")
    hand.draw_cards(play, source.player, n)


@effect("draw-per-blob", "draw a card for each Blob card played this turn", see="blob-world")
def _draw_per_blob(play: Realms, source: Source) -> None:
    state = play.state
    played = sum("Blob" in state.box[name].factions for name in state.turn.played)
    draw(play, source, played + state.turn.tally.chosen.count("Blob"))


@effect("draw-if-two-bases N", "draw {cards} if you have two or more bases in play, outposts included", see="yacht")
def _draw_if_two_bases(play: Realms, source: Source, n: int) -> None:
    if len(play.state.bases(source.player)) >= 2:
        draw(play, source, n)
    else:
        play.report(source.label, "no draw without two bases")


def _discard(play: Realms, source: Source, text: str, least: int, most: int) -> None:
    player, rule = source.player, "own-discards"

    def check(picks: list[Pick]) -> None:
        wanted = plural(most, "card") if least else f"at most {plural(most, 'card')}"
        is_right = min(least, player.hand) <= len(picks) <= most
        play.require(is_right, rule, f"{source.label} discards {wanted}, not {len(picks)}.")
        hand.discard_from_hand(play, clone(player), cards_from_hand(play, picks, rule))

    def options() -> list[str]:
        return hand.likely_first(player) if least < 2 else [", ".join(player.maybe_in_hand[: min(least, player.hand)])]

    picks = choose(
        play,
        player,
        f"{source.label}: {text}.",
        rule,
        lambda: options() if player.hand else [],
        check,
        likely=lambda: player.maybe_in_hand,
        following=lambda picks: hand.still_in_hand(player, names_of(picks)),
        least=max(1, min(least, player.hand)),
        most=most,
        optional=not least,
        form="CARD" if most == 1 else "CARD, ...",
        topic="discard",
    )
    discard_named(play, player, names_of(picks))
    source.took(names_of(picks), most)


@effect("discard N", "discard {cards}", see="own-discards", asks=True)
def _discard_exactly(play: Realms, source: Source, n: int) -> None:
    _discard(play, source, f"discard {plural(n, 'card')}", n, n)


@effect("discard-up-to N", "discard up to {cards}", see="own-discards", asks=True)
def _discard_up_to(play: Realms, source: Source, n: int) -> None:
    _discard(play, source, f"you may discard up to {plural(n, 'card')}", 0, n)


@effect("discard-any", "discard any number of cards", see="own-discards", asks=True)
def _discard_any(play: Realms, source: Source) -> None:
    _discard(play, source, "you may discard any number of cards", 0, MOST)


@effect("recycle N", "discard up to {cards} and draw as many", see="or-abilities", asks=True)
def _recycle(play: Realms, source: Source, n: int) -> None:
    _discard(play, source, f"you may discard up to {plural(n, 'card')}, to draw as many", 0, n)
    hand.draw_cards(play, source.player, len(source.those))


def _looking(n: int, keep: int = 0, toss: str = "") -> str:
    parts = [f"take {keep} into your hand"] if keep else []
    parts += [f"discard {toss}"] if toss else []
    return ", ".join([f"look at the top {plural(n, 'card')} of your deck", *parts, "and put the rest back on top"])


@effect(
    "look N [keep KEEP] [discard TOSS]",
    _looking,
    see="looking",
    asks=True,
    keep=Number(1, MOST),
    toss=Name("number", ("any", "1", "2", "3")),
)
def _look(play: Realms, source: Source, n: int, keep: int = 0, toss: str = "") -> None:
    """The cards are counted as drawn, and those not kept or discarded as put back unseen."""
    player, held = source.player, source.player.hand
    play.instruct(f"{player.name}, for {source.label}: {hand.noted_draw(play, player, n)}. Keep them apart.")
    seen = player.hand - held
    source.took([], 0)
    if toss == "any" and seen:
        _discard(play, source, "you may discard any of the cards just drawn", 0, seen)
    elif toss and (count := min(int(toss.replace("any", "0")), seen - keep)) > 0:
        _discard(play, source, f"discard {count} of the cards just drawn", count, count)
    if (back := min(seen - len(source.those) - keep, player.hand)) > 0:
        hand.put_back(player, back)
        play.instruct(f"{player.name}: put {back} of them back on top of your deck, in any order.")


@effect("shuffle-in", "shuffle your discard pile into your deck", see="shuffling")
def _shuffle_in(play: Realms, source: Source) -> None:
    player = source.player
    if player.discard:
        hand.shuffle_in(player, player.discard)
        player.discard = []
        note(play, What.SHUFFLED, player, "", source.rule)
        play.instruct(f"{player.name}: shuffle your discard pile and your deck together.")


def _recalling(kind: str, place: str, n: int = 0) -> str:
    return f"you may put {kind_in_english(kind, n)} from your discard pile {PLACES[place]}"


@effect("recall KIND [max N] to PLACE", _recalling, see="recalling", asks=True)
def _recall(play: Realms, source: Source, kind: str, place: str, n: int = 0) -> None:
    player = source.player

    def check(name: str) -> None:
        require_card(play, name, "recalling")
        play.insist(name in player.discard, "recalling", f"{player.name}'s discard pile has no {name}.")
        card = play.state.box[name]
        fits = card.is_a(kind) and card.cost <= (n or MOST)
        play.require(fits, "recalling", f"{source.label} takes {kind_in_english(kind, n)}, which {name} is not.")

    text = f"{source.label}: {_recalling(kind, place, n)}."
    none = f"{source.label}: the discard pile has no such card."
    name = choose_one(
        play, player, text, "recalling", lambda: player.discard, check, optional=True, if_none=none, topic="pick"
    )
    if name:
        player.discard.remove(name)
        note(play, What.PICKED, player, name, "recalling", quiet=True)
        receive(play, player, name, place, f"{name} goes", quiet=True)
