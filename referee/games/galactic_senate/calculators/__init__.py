"""Each sum of the sheet as a `calc`, and the two `odds`. None needs a game."""

from referee.games.galactic_senate.calculators import economy, military, politics

CALCULATORS = (*economy.CALCULATORS, *military.CALCULATORS, *politics.CALCULATORS)
