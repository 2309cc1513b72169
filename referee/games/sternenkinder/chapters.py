"""The game's verbs, chapter by chapter, and where each of them holds."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from referee.engine.chapters import Chapter, Chapters
from referee.engine.verbs import Verb
from referee.games.sternenkinder.battles import part as battles
from referee.games.sternenkinder.battles.host import Host
from referee.games.sternenkinder.blueprints import naming as blueprints
from referee.games.sternenkinder.cards import book
from referee.games.sternenkinder.cards import defining as cards
from referee.games.sternenkinder.model.turns import in_game, on_the_galaxy

# After these actions, as after any aside, a line without a name is still the explorer's.
CARRY_OUT_AN_EVENT = ("lose", "swap")
_SHARED_WITH_BATTLES = set(battles.WORDS) - {"engage"}  # the battles' own `engage` is for a skirmish only
CHAPTERS: list[Chapter] = []  # of verbs that share a word, the more particular form comes first
_Loading = Callable[[], list[Sequence[Verb]]]


def _chapter(words: str) -> Callable[[_Loading], None]:
    return lambda load: CHAPTERS.append(Chapter(words.split(), lambda: _scoped(load())))


def _scoped(parts: list[Sequence[Verb]]) -> Iterator[Verb]:
    """Unless it says otherwise, a chapter's verb is for a whole game, and gives way to a battle's of the same word."""
    for verb in (verb for part in parts for verb in part):
        yield replace(verb, when=verb.when or (on_the_galaxy if verb.word in _SHARED_WITH_BATTLES else in_game))


@_chapter("define")
def _definitions() -> list[Sequence[Verb]]:
    return [book.verbs, blueprints.verbs]


@_chapter("done pass end")
def _phases() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.rounds import phases

    return [phases.verbs]


@_chapter("gain pay take")
def _accounts() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.economy import accounts

    return [accounts.verbs]


@_chapter("use goal rival take hire dismiss auction")
def _powers() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.powers import verbs as powers

    return [powers.verbs]


@_chapter("trade cover sell")
def _trade() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.economy import bankruptcy, trading

    return [trading.verbs, bankruptcy.verbs]


@_chapter("propose buy vote act market counselor")
def _council() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.politics import ballots, council, displays, law_cards

    return [council.verbs, ballots.verbs, law_cards.verbs, displays.verbs]


@_chapter("buy lose tech grow fleet drop equip build upgrade refit")
def _economy() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.economy import buildings, buying, colonies, forces, shipyard, technology
    from referee.games.sternenkinder.galaxy import pieces

    return [buying.verbs, forces.verbs, technology.verbs, colonies.verbs, pieces.verbs, buildings.verbs, shipyard.verbs]


@_chapter("define icon card mission swap ethnicity claim drop")
def _cards() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.cards import events, holding, variants

    return [cards.verbs, events.verbs, variants.verbs, holding.verbs]


@_chapter("contract cancel war objective raid ia government policy counselor cabinet underground auction")
def _politics() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.institutions import verbs as institutions
    from referee.games.sternenkinder.politics import cabinet, contracts, governments, kosme, underground, war

    diplomacy = [contracts.verbs, war.verbs, institutions.verbs]
    return [*diplomacy, governments.verbs, cabinet.verbs, kosme.verbs, underground.verbs]


@_chapter("move fleet blockade lift")
def _galaxy() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.galaxy import control, movement, neutrals

    return [movement.verbs, neutrals.verbs, control.verbs]


@_chapter("engage bombard beat conquer raze")
def _attacks() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.campaign import bombardment, civilians, conquest, distant_wars, engagements

    return [distant_wars.verbs, engagements.verbs, civilians.verbs, bombardment.verbs, conquest.verbs]


@_chapter("withdraw loot join objective apply land")
def _around_a_battle() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.campaign import alliances, objectives, retreats, spoils, troops

    return [retreats.verbs, spoils.verbs, alliances.verbs, objectives.verbs, troops.verbs]


@_chapter("claim")
def _investors() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.rounds import investors

    return [investors.verbs]


@_chapter("seal roster control blockade lose")
def _secrets() -> list[Sequence[Verb]]:
    from referee.games.sternenkinder.rosters import entering as rosters
    from referee.games.sternenkinder.sealed import verbs as sealed

    return [sealed.verbs, rosters.verbs]


def all_verbs(host: Host) -> Chapters:
    def of_battles() -> Sequence[Verb]:
        from referee.games.sternenkinder.battles.verbs import battle_verbs
        from referee.games.sternenkinder.campaign.opening import placings

        return battle_verbs(placings, host)

    return Chapters(*CHAPTERS, Chapter(battles.WORDS, of_battles, when=lambda it: it.battle or not in_game(it)))


def leaves_time_to_react(verb: Verb) -> bool:
    """Whether a reaction may still follow it. Every other line ends the time for one."""
    from referee.games.sternenkinder.institutions.verbs import ia
    from referee.games.sternenkinder.rosters.entering import control
    from referee.games.sternenkinder.sealed.verbs import bids

    defining = (blueprints.BLUEPRINTS.run, book.BOOK.run, book.define_page_by_asking, cards.define_by_asking)
    return verb.run in (ia, bids, control, *defining)
