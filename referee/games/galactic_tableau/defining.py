"""`define`: a card that the referee lacks, or has wrong."""

from collections.abc import Iterable

from referee.engine.defining import NONE, Blank, Form, demand
from referee.english import plural
from referee.errors import Invalid
from referee.games.galactic_tableau.box import LASTING, card_of, lasting_effects
from referee.games.galactic_tableau.cards import MOST, TYPES, Definition
from referee.games.galactic_tableau.functions import read_function
from referee.games.galactic_tableau.state import Galaxy, State
from referee.games.galactic_tableau.targets import BACK
from referee.games.galactic_tableau.views import PRICE_LIST
from referee.games.galactic_tableau.wording import card_text
from referee.language.cursor import Cursor
from referee.language.effects import list_of, written
from referee.language.names import fold, resolve
from referee.language.slots import ListOf, Name, Number, Offer, Slot

FIGURE = Number(0, MOST)


class _Types(Slot[str, object]):
    def read(self, text: str, state: object) -> str:
        typed = [word for word in text.replace(",", " ").split() if word.lower() != "and"] or [""]
        return ", ".join(dict.fromkeys(resolve(word, TYPES, "type") for word in typed))

    def options(self, at: Cursor[object]) -> list[Offer]:
        unnamed = Name[object]("type", TYPES).offering(lambda at: [it for it in TYPES if it not in at.items])
        return [ListOf(unnamed, counts=False)]


class _Lasting(Slot[str, object]):
    def read(self, text: str, state: object) -> str:
        effects = () if fold(text) == NONE else LASTING.read_list(text)
        if len({effect.name for effect in effects}) < len(effects):
            raise Invalid("Give each word once.")
        return written(effects) or NONE

    def options(self, at: Cursor[object]) -> list[Offer]:
        return [NONE, list_of(LASTING.values())]


class _Function(Slot[str, object]):
    def read(self, text: str, state: object) -> str:
        return NONE if fold(text) in ("", NONE) else str(read_function(text))

    def options(self, at: Cursor[object]) -> list[Offer]:
        return [NONE]


class CardForm(Form[Definition, State]):
    kind = "card"
    record = Definition
    joining = ("sell", "first", "second", "1st", "2nd")
    blanks = (
        Blank("types", f"its types ({', '.join(TYPES)})", _Types(), "military, politics"),
        Blank("price", "what it sells for", FIGURE, "3"),
        Blank("cost", "what it costs to build", FIGURE, "6"),
        Blank("vp", "its Build VPs", FIGURE, "4"),
        Blank("copies", "how many copies in all", FIGURE, "2", default=1),
        Blank("lasting", f"any lasting effect ({', '.join(LASTING)})", _Lasting(), "premium 1", default=NONE),
        Blank("function", "its function (`? function words` explains)", _Function(), "slip to draw 2", default=NONE),
        Blank(
            "function2",
            "any second function",
            _Function(),
            "when you end, must, lose-vp 1",
            default=NONE,
            applies=lambda it: it.get("function") != NONE,
        ),
    )

    def names(self, state: State) -> Iterable[str]:
        return state.box

    def present(self, state: State, name: str) -> Definition:
        card, prices = state.box[name], state.options.prices
        lasting = written(lasting_effects(card)) or NONE
        figures = card.sells_for(prices), card.builds_for(prices), card.vp, card.copies
        return Definition(name, ", ".join(card.types), *figures, lasting, *map(str, card.functions))

    def reserved(self, state: State) -> Iterable[str]:
        return [*state.names, PRICE_LIST, BACK, *(alias for card in state.box.values() for alias in card.aliases)]

    def text(self, state: State, name: str) -> str:
        return card_text(state.box[name], state.options.prices)

    def check(self, card: Definition) -> None:
        it = card_of(card)
        demand(not it.vp_per_type or len(it.types) == 1, "lasting", "`vp-per-type` needs a card of one type.")
        demand(not (it.vp_per_type and it.vp), "vp", "With `vp-per-type`, a card has 0 Build VPs of its own.")
        voluntary = sum(not function.must for function in it.functions)
        demand(voluntary < 2, "function2", "`use` can mean only one function of a card: the other needs `must`.")

    def check_table(self, state: State, card: Definition) -> None:
        name = card.name
        if old := state.box.get(name):
            built = state.copies_built(name)
            demand(card.copies >= min(old.copies, len(built)), "copies", f"{len(built)} {name} are in tableaus.")
            demand(old.copies - card.copies <= state.deck, "copies", f"The deck has only {state.deck} cards to lose.")
            loaded = any(it.holds for it in built)
            demand(card_of(card).stows or not loaded, "function", f"Cards lie on {name}, so it must keep `stow`.")

    def mend(self, play: Galaxy, card: Definition, old: Definition | None) -> None:
        state, new = play.state, play.state.box[card.name]
        for built in state.copies_built(card.name):
            built.named = built.named if new.names else None
            built.offered &= bool(new.voluntary and new.voluntary.when)
            if old and (old.function, old.function2) != (card.function, card.function2):
                play.drop_question()  # it may be this card's, under the old function
        if more := card.copies - (old.copies if old else 0):
            count = f"{plural(abs(more), 'card')} {'more' if more > 0 else 'fewer'}"
            play.say(f"The deck now counts {count}, and the game {state.box_size} in all.")


FORM = CardForm()
verbs = FORM.verbs("define black market price=2 cost=4")
