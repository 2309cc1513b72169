"""`define`: a card that the referee lacks, or has wrong."""

import re
from collections.abc import Iterable

from referee.engine.defining import NONE, Blank, Form, Values, demand, one_of
from referee.english import plural
from referee.errors import Invalid
from referee.games.star_realms.abilities import MOST_SIDES
from referee.games.star_realms.cards import (
    EXPLORER,
    FACTIONS,
    KINDS,
    PILES,
    SCOUT,
    STAPLES,
    TEXTS,
    VIPER,
    Card,
    Printed,
)
from referee.games.star_realms.choices import SIDES
from referee.games.star_realms.grammar import EFFECTS, MOST, Ability, Clause, Factions, abilities, declare_words
from referee.games.star_realms.market import whereabouts
from referee.games.star_realms.powers import powers
from referee.games.star_realms.sets import printed_in
from referee.games.star_realms.state import Realms, State
from referee.games.star_realms.views import PLACES
from referee.games.star_realms.wording import card_text
from referee.language.cursor import Cursor
from referee.language.effects import any_of, list_of
from referee.language.names import fitting, fold
from referee.language.signature import Parts
from referee.language.slots import Name, Number, Offer, Slot

_HEADS_AT_THE_START = {"with": ("ally", "double"), "on-": ("other",), "splinter": ("other",)}
_OF_EVENTS = ("all", "active", "others")


class _Ability(Slot[str, object]):
    """Gives the abilities as the data files would have them."""

    def read(self, text: str, state: object) -> str:
        if fold(text) in ("", NONE):
            return NONE
        declare_words()  # so that an abbreviation is read among them all
        found = abilities(re.sub(r"(?i) or ", "|", text))
        for ability in found:
            _check_choices(ability)
        return " & ".join(map(str, found)) or NONE

    def options(self, at: Cursor[object]) -> list[Offer]:
        """Heads and brackets are typed freely."""
        declare_words()
        side = any_of(word for word in EFFECTS.values() if word.name.split("-")[0] in (*SIDES, "recycle"))
        listed = list_of(word for word in EFFECTS.values() if word.name != "token")
        return [NONE, listed, Parts("FIRST or SECOND [or THIRD]", first=side, second=side, third=side)]


def _check_choices(ability: Ability) -> None:
    if len(ability.sides) > MOST_SIDES or len({str(Ability((side,))) for side in ability.sides}) < len(ability.sides):
        raise Invalid(f"A choice is between two to {MOST_SIDES} different things.")
    for step in (step for side in ability.sides for step in side):
        if isinstance(step, Clause):
            _check_choices(step.body)


class _Faction(Factions):
    def read(self, text: str, state: object) -> str:
        return super().read(text, state) if "/" in text else Name("faction", (*FACTIONS, NONE)).read(text, state)

    def completions(self, start: str, state: object) -> list[str]:
        return fitting(start, (*FACTIONS, NONE))


def _is_unaligned(values: Values) -> bool:
    return values.get("faction") == NONE


def _always(values: Values) -> bool:
    return True


class CardForm(Form[Printed, State]):
    kind = "card"
    record = Printed
    joining = ("from", "on")
    blanks = (
        one_of("kind", "what kind of card", KINDS),
        Blank("faction", "its faction, or several as in blob/star empire", _Faction(), choices=(*FACTIONS, NONE)),
        Blank("cost", "its cost in Trade", Number(0, MOST), "3"),
        Blank(
            "defense",
            "its Defense",
            Number(1, MOST),
            "5",
            applies=lambda it: it.get("kind", "base") in ("base", "outpost"),
            otherwise=0,
        ),
        Blank("copies", "how many copies in all", Number(0, MOST), "2", default=1),
        Blank("primary", "its primary ability (`? effect words` lists them)", _Ability(), "trade 2, draw 1"),
        Blank("ally", "its ally ability", _Ability(), "combat 2", default=NONE, rare=_is_unaligned),
        Blank("scrap", "its scrap ability", _Ability(), "trade 2 or combat 3", default=NONE),
        Blank("double", "its double ally ability", _Ability(), "draw 1", default=NONE, rare=_always),
        Blank("other", "its triggers and traits", _Ability(), "on ship: combat 1", default=NONE, rare=_always),
        Blank("pile", "where it comes from", Name("pile", PILES), choices=PILES, default=PILES[0], rare=_always),
    )

    def names(self, state: State) -> Iterable[str]:
        return state.box

    def present(self, state: State, name: str) -> Printed:
        return next((card for card in state.defined if card.name == name), None) or printed_in(state.contents)[name]

    def reserved(self, state: State) -> Iterable[str]:
        return [*state.names, *SIDES, *PLACES, "all"]

    def text(self, state: State, name: str) -> str:
        return card_text(state.box[name])

    def check(self, card: Printed) -> None:
        it = Card.read(card)
        demand(card.name not in STAPLES or it.is_ship, "kind", f"{card.name} must stay a ship.")
        demand(card.pile != "token" or it.is_base, "pile", "Only a base can be a token.")
        for key in TEXTS:
            for ability in abilities(getattr(it, key)):
                _check_place(it, key, ability)
        for power in powers(it).allies:
            text = "Without a faction, it must say which ally it needs, as in `with blob: combat 2`."
            demand(power.factions, power.timing, text)
        if it.kind == "mission":
            goals = [power.when for power in powers(it).of("primary")]
            demand(goals and all(goals), "primary", "A mission has a goal and a reward, as in `if outposts 2: draw 1`.")

    def check_table(self, state: State, card: Printed) -> None:
        name = card.name
        if old := state.box.get(name):
            is_the_same = name not in (SCOUT, VIPER) or card.copies == old.copies
            demand(is_the_same, "copies", f"The starting decks hold {old.copies} {name}.")
            text = f"More {name} than that are in the game: {whereabouts(state, name)}."
            demand(card.copies >= min(old.copies, state.located[name]), "copies", text)
            in_play = any(name in (it.name, it.copies) for player in state.players for it in player.in_play)
            new = Card.read(card)
            text = f"{name} is in play, so it can't change between ship and base now."
            demand(not in_play or (old.is_base, old.is_ship) == (new.is_base, new.is_ship), "kind", text)
            is_alike = (old.is_held_in_hand, old.is_for_sale) == (new.is_held_in_hand, new.is_for_sale)
            is_alike &= old.kind == new.kind or new.is_a("ship/base")
            is_about = state.located[name] or any(name in it.secrets + it.events for it in state.players)
            demand(is_alike or not is_about, "kind", f"{name} is in the game, so it can't become such a card now.")

    def mend(self, play: Realms, card: Printed, old: Printed | None) -> None:
        if (more := card.copies - (old.copies if old else 0)) and play.state.box[card.name].is_for_sale:
            pile = "Explorer pile" if card.name == EXPLORER else "trade deck"
            play.say(f"The {pile} now counts {plural(abs(more), 'card')} {'more' if more > 0 else 'fewer'}.")


def _check_place(card: Card, key: str, ability: Ability) -> None:
    """Some words work only in one place on a card."""
    words = list(ability.words())
    for start, keys in _HEADS_AT_THE_START.items():
        is_first = ability.under(start)[0] is not None and key in keys
        is_misplaced = any(it.name.startswith(start) for it in (words[1:] if is_first else words))
        demand(not is_misplaced, key, f"`{start.strip('-')} ...:` starts a whole ability, under {' or '.join(keys)}=.")
    for word in _OF_EVENTS:
        demand(not ability.has(word) or card.kind == "event", key, f"`{word}:` is for events.")
    for word in filter(ability.has, ("combat-per-ship", "ally-to-all")):
        demand(card.is_base and key == "primary", key, f"`{word}` works only as a base's primary ability.")
    traits = [it.name for it in words if it.name in EFFECTS and not it.does.action]
    for word in set(traits) - {"combat-per-ship", "ally-to-all"}:
        demand(key == "other" and len(traits) == len(words), key, f"`{word}` stands by itself, under other=.")
    if key == "other":
        is_headed = ability.under("on-")[0] or ability.under("splinter")[0]
        demand(is_headed or len(traits) == len(words), key, "other= takes traits, `on ...:` and `splinter:`.")
    for word, kind in (("copy-ship", "ship"), ("copy-base", "base")):
        if ability.has(word):
            alone = key == "primary" and card.primary == word and card.is_a(kind) and not (card.ally or card.scrap)
            demand(alone, key, f"`{word}` is a {kind}'s primary ability, and the only one that it has.")
    demand(not (ability.has("token") and card.pile == "token"), key, "A token makes no other token.")


FORM = CardForm()
verbs = FORM.verbs("define cutter cost=3 ally=combat 5")
