"""The state of a game, with the reference sheet's tables and arithmetic. Nothing here plays a move."""
