"""An empire's accounts: income, food, production, research, and the Galactic Empire action."""
