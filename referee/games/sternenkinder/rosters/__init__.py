"""The option `rosters`: entering each fleet's units in secret, and keeping those lists true."""
