"""What a grant is limited to by the card that it came from."""

from typing import Any

from referee.games.sternenkinder.data.tables import policies
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.model.records import Grant
from referee.games.sternenkinder.model.state import Player, State

CLANS_REQUEST = "request of clans"
FORMS_COLONY_LEVEL = 2
Detail = dict[str, Any]


def objection(state: State, player: Player, grant: Grant, detail: Detail) -> str:
    """Why this one grant won't do for that detail, given the card that it came from. Empty if it will."""
    victim = grant.victim
    match grant.kind, grant.source:
        case "tech", _ if victim and detail["tech"] not in technologies(state, state.player(victim)):
            return f"That grant is for one of {victim}'s technologies."
        case "kill", _ if victim not in (None, detail["other"].name):
            return f"That grant is against {victim}."
        case "level", "request of form" if state.at(detail["hex"]).level != FORMS_COLONY_LEVEL:
            return f"That grant is for a level {FORMS_COLONY_LEVEL} colony."
        case "counselor", "request of seele" if all(it.name != detail["name"] for it in player.counselors):
            return "That grant is an upgrade of a counselor that you have."
        case "policy", source if "policy" not in detail and source not in ("", "request of himmel"):
            return "Only Himmel's request can be taken as a refund."
        case "policy", "expansion of the pirate state" if policies()[detail["policy"]].government == "kakistocracy":
            return "That grant takes a policy of the kleptocracy, and none of the kakistocracy."
        case "civilian", source if source == CLANS_REQUEST and detail["unit"] != "research-ship":
            return "That grant is for a research ship."
        case "ship", "imperial legion" if units()[detail["unit"]].size not in ("SS", ""):
            return "That grant is for a ship of class SS."
        case "ship", "alpha collective" if units()[detail["unit"]].size == "MC":
            return "That grant is for no ship of class MC."
    return ""
