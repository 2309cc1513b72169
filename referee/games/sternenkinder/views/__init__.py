"""What the table sees: the status line, sheets, the map, advice and rule entries."""
