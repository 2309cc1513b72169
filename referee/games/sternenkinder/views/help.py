"""Which verbs `help` explains now."""

from referee.games.sternenkinder.model.state import State

# What `help` explains in each phase.
MAIN_VERBS = {
    "politics": ("government", "policy", "cabinet", "contract", "war", "propose", "seal", "ia", "act", "pass", "end"),
    "economy": ("buy", "build", "upgrade", "grow", "tech", "refit", "trade", "done", "pass", "end"),
    "movement": ("move", "fleet", "blockade", "gain", "pay", "card", "done", "pass", "end"),
    "battle": ("engage", "raid", "bombard", "blockade", "beat", "conquer", "lose", "end"),
    "end": ("claim", "gain", "pay", "end"),
}


def main_verbs(state: State) -> tuple[str, ...]:
    urgent = []
    if any(player.debts for player in state.players):
        urgent += ["cover", "sell"]
    if any(player.owed or player.grants for player in state.players):
        urgent.append("take")
    if any(player.loot for player in state.players):
        urgent.append("loot")
    if state.proposal:
        urgent.append("vote")
    if state.crisis or any(player.government != "oligarchy" for player in state.players):
        urgent += ["use", "goal"]
    if state.options.rosters and state.phase in ("economy", "movement"):
        urgent.append("roster")
    return (*urgent, *MAIN_VERBS[state.phase])
