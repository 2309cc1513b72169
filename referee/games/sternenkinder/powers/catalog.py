"""Every card's own procedures, from all sections of the rulebook."""

from referee.games.sternenkinder.crises import argean, competitive_war, kraken, tor_conspiracy
from referee.games.sternenkinder.powers import (
    anomalies,
    autocracy,
    clans,
    democracy,
    enterprises,
    plutocracy,
    sociocracy,
    technocracy,
    wonders,
)
from referee.games.sternenkinder.procedures.declaring import Procedures

PROCEDURES = Procedures(
    autocracy.procedures,
    democracy.procedures,
    plutocracy.procedures,
    sociocracy.procedures,
    technocracy.procedures,
    wonders.procedures,
    anomalies.procedures,
    enterprises.procedures,
    clans.procedures,
    argean.procedures,
    competitive_war.procedures,
    tor_conspiracy.procedures,
    kraken.procedures,
)
