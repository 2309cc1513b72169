"""What a card's own procedure is written with. `crises` and `powers` hold the procedures."""
