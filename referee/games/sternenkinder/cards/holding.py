"""Putting a card into play, and taking it out: `card` and `drop`."""

from referee.engine.verbs import Verbs
from referee.games.sternenkinder.crises.course import drop_law
from referee.games.sternenkinder.data.tables import policies
from referee.games.sternenkinder.effects.events import recall
from referee.games.sternenkinder.model.state import Stern
from referee.games.sternenkinder.model.turns import any_time, outside_battle
from referee.games.sternenkinder.model.words import CARD, CardName, known_names, note_new_name

verbs = Verbs()
HELD = CardName("card, policy, counselor or law", lambda state: [*known_names(state), *policies()])


@verbs.add("card NAME", "puts an event or black market card into play", "aside", example="card rich vein", name=CARD)
def card(play: Stern, name: str) -> None:
    player = any_time(play)
    note_new_name(play, name)
    player.cards.append(name)
    play.say(f"{player.name} holds {name}.")
    recall(play, name, player)


@verbs.add("drop NAME", "discards a card, policy or counselor, or takes a law out of force", name=HELD)
def drop(play: Stern, name: str) -> None:
    player = outside_battle(play)
    counselors = [it for it in player.counselors if it.name == name]
    pile = player.cards if name in player.cards else player.policies
    if not counselors and name not in pile and any(law.name == name for law in play.state.laws):
        play.act_for(None, "take a law out of force")
        drop_law(play, name)
        return
    if not counselors and name not in pile and name in play.state.cards.events:
        play.act_for(None, "discard a card that works for everyone")
        play.state.cards.events.remove(name)
        play.say(f"{name} leaves the game.")
        return
    play.insist(counselors or name in pile, "defining", f"{player.name} has no card, policy or counselor {name}.")
    if name in pile:
        pile.remove(name)
    else:
        player.counselors.remove(counselors[0])
    player.eyes.pop(name, None)
    play.say(f"{player.name} discards {name}.")
