"""How a round runs: its phases and its action chits."""
