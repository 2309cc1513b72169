"""The verbs and commands that every game shares."""
