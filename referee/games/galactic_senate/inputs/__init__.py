"""What the table types and is asked for: names, dice, outcomes, and the numbers that the sheet lacks."""
