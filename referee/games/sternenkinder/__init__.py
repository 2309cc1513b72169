"""Sternenkinder: The Last Gate."""

from referee.games.sternenkinder.battles.skirmish import Skirmish, SkirmishState

GAME = Skirmish[SkirmishState]()
