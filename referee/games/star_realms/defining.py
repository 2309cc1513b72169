"""`define`: a card that the referee lacks, or has wrong."""

from collections.abc import Iterable

from referee.engine.defining import NONE, Blank, Form, demand, one_of
from referee.english import joined, plural
from referee.errors import Invalid
from referee.games.star_realms.cards import EXPLORER, PRINTED, SCOUT, STAPLES, VIPER, Card, Printed
from referee.games.star_realms.choices import SIDES
from referee.games.star_realms.effects import EFFECTS, MOST, ability
from referee.games.star_realms.market import whereabouts
from referee.games.star_realms.state import Realms, State
from referee.games.star_realms.views import PLACES
from referee.games.star_realms.wording import card_text
from referee.language.cursor import Cursor
from referee.language.effects import any_of, list_of, written
from referee.language.names import fold
from referee.language.signature import Parts
from referee.language.slots import Number, Offer, Slot

FACTIONS = ("Blob", "Machine Cult", "Star Empire", "Trade Federation", NONE)


class _Ability(Slot[str, object]):
    """Gives the ability as cards.toml would have it."""

    def read(self, text: str, state: object) -> str:
        if fold(text) in ("", NONE):
            return NONE
        text = text.lower().replace(" or ", "|")
        either = "|" in text
        if either and "," in text:
            raise Invalid("An ability is a list (`trade 2, draw 1`) or a choice (`trade 2 or combat 3`), not both.")
        effects = ability(text).effects
        sides = [effect.name.split("-")[0] for effect in effects]
        if not either and "recycle" in sides:
            raise Invalid("`recycle` is one side of a choice, as in `trade 1 or recycle 2`.")
        if either and not (1 < len(sides) == len(set(sides)) and set(sides) <= {*SIDES, "recycle"}):
            raise Invalid(f"A choice is between two or more of {joined([*SIDES, 'recycle'])}.")
        return written(effects, " | " if either else ", ") or NONE

    def options(self, at: Cursor[object]) -> list[Offer]:
        side = any_of(word for word in EFFECTS.values() if word.name.split("-")[0] in (*SIDES, "recycle"))
        listed = list_of(word for word in EFFECTS.values() if word.name != "recycle")
        return [NONE, listed, Parts("FIRST or SECOND [or THIRD]", first=side, second=side, third=side)]


class CardForm(Form[Printed, State]):
    kind = "card"
    record = Printed
    joining = ("from", "on")
    blanks = (
        one_of("kind", "what kind of card", ("ship", "base", "outpost")),
        one_of("faction", "its faction", FACTIONS),
        Blank("cost", "its cost in Trade", Number(0, MOST), "3"),
        Blank("defense", "its Defense", Number(1, MOST), "5", applies=lambda it: it.get("kind") != "ship", otherwise=0),
        Blank("copies", "how many copies in all", Number(0, MOST), "2", default=1),
        Blank("primary", "its primary ability (`? effect words` lists them)", _Ability(), "trade 2, draw 1"),
        Blank(
            "ally",
            "its ally ability",
            _Ability(),
            "combat 2",
            default=NONE,
            applies=lambda it: it.get("faction") != NONE,
        ),
        Blank("scrap", "its scrap ability", _Ability(), "trade 2 or combat 3", default=NONE),
    )

    def names(self, state: State) -> Iterable[str]:
        return state.box

    def present(self, state: State, name: str) -> Printed:
        return next((card for card in state.defined if card.name == name), None) or PRINTED[name]

    def reserved(self, state: State) -> Iterable[str]:
        return [*state.names, *SIDES, *PLACES, "all"]

    def text(self, state: State, name: str) -> str:
        return card_text(state.box[name])

    def check(self, card: Printed) -> None:
        it = Card.read(card)
        demand(card.name not in STAPLES or not it.is_base, "kind", f"{card.name} must stay a ship.")
        if card.name in (SCOUT, VIPER):
            copies = PRINTED[card.name].copies
            demand(card.copies == copies, "copies", f"The starting decks hold {copies} {card.name}.")
        for key, text in (("primary", it.primary), ("ally", it.ally), ("scrap", it.scrap)):
            read = ability(text)
            for word in filter(read.has, ("combat-per-ship", "ally-to-all")):
                demand(it.is_base and key == "primary", key, f"`{word}` works only as a base's primary ability.")
            if read.has("copy-ship"):
                alone = key == "primary" and len(read.effects) == 1 and not (it.is_base or it.ally or it.scrap)
                demand(alone, key, "`copy-ship` is a ship's primary ability, and the only one that it has.")

    def check_table(self, state: State, card: Printed) -> None:
        name = card.name
        if old := state.box.get(name):
            text = f"More {name} than that are in the game: {whereabouts(state, name)}."
            demand(card.copies >= min(old.copies, state.located[name]), "copies", text)
            in_play = any(name in (it.name, it.copies) for player in state.players for it in player.in_play)
            text = f"{name} is in play, so it can't change between ship and base now."
            demand(not in_play or old.is_base == (card.kind != "ship"), "kind", text)

    def mend(self, play: Realms, card: Printed, old: Printed | None) -> None:
        if more := card.copies - (old.copies if old else 0):
            pile = "Explorer pile" if card.name == EXPLORER else "trade deck"
            play.say(f"The {pile} now counts {plural(abs(more), 'card')} {'more' if more > 0 else 'fewer'}.")


FORM = CardForm()
verbs = FORM.verbs("define cutter cost=3 ally=combat 5")
