"""The institutional actions of agents, diplomats, police and guards."""
