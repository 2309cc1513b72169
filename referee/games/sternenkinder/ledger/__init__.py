"""`track=ledger`: the accounts of one empire or all, by the game's own rules, with no map and no turn order."""
