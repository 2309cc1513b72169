"""The game's verbs, chapter by chapter, and where each of them holds."""

from collections.abc import Sequence

from msgspec.structs import replace

from referee.engine.verbs import Verb
from referee.games.sternenkinder.blueprints import naming as blueprints
from referee.games.sternenkinder.campaign import (
    alliances,
    bombardment,
    civilians,
    conquest,
    distant_wars,
    engagements,
    objectives,
    retreats,
    spoils,
    troops,
)
from referee.games.sternenkinder.cards import book, events, holding, variants
from referee.games.sternenkinder.cards import defining as cards
from referee.games.sternenkinder.economy import (
    accounts,
    bankruptcy,
    buildings,
    buying,
    colonies,
    forces,
    shipyard,
    technology,
    trading,
)
from referee.games.sternenkinder.galaxy import control, movement, neutrals, pieces
from referee.games.sternenkinder.institutions import verbs as institutions
from referee.games.sternenkinder.model.turns import in_game, on_the_galaxy
from referee.games.sternenkinder.politics import (
    ballots,
    cabinet,
    contracts,
    council,
    displays,
    governments,
    kosme,
    law_cards,
    underground,
    war,
)
from referee.games.sternenkinder.powers import verbs as powers
from referee.games.sternenkinder.rosters import entering as rosters
from referee.games.sternenkinder.rounds import investors, phases
from referee.games.sternenkinder.sealed import verbs as sealed

# Of verbs that share a word, the more particular form comes first.
CHAPTERS = (
    *(book, blueprints),
    *(phases, accounts, powers, trading, bankruptcy, council, ballots, law_cards, displays),
    *(buying, forces, technology, colonies, pieces, buildings, shipyard, cards, events, variants, holding),
    *(contracts, war, institutions, governments, cabinet, kosme, underground),
    *(movement, neutrals, control, distant_wars, engagements, civilians, bombardment, conquest, retreats, spoils),
    *(alliances, objectives, troops, investors, sealed, rosters),
)
# A reaction may still follow these. Every other line ends the time for one.
LEAVE_TIME_TO_REACT = (
    institutions.ia,
    sealed.bids,
    rosters.control,
    blueprints.BLUEPRINTS.run,
    book.BOOK.run,
    book.define_page_by_asking,
    cards.define_by_asking,
)
# After these actions, as after any aside, a line without a name is still the explorer's.
CARRY_OUT_AN_EVENT = ("lose", "swap")


def all_verbs(of_battles: Sequence[Verb]) -> tuple[Verb, ...]:
    """Unless it says otherwise, a chapter's verb is for a whole game, and gives way to a battle's of the same word."""
    shared = {verb.word for verb in of_battles} - {"engage"}  # the battles' own `engage` is for a skirmish only
    own = (
        verb if verb.when else replace(verb, when=on_the_galaxy if verb.word in shared else in_game)
        for chapter in CHAPTERS
        for verb in chapter.verbs
    )
    return (*own, *of_battles)
