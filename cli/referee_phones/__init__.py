"""The referee on the players' phones and on a screen for the table. `server.Server` starts it."""
