"""What the table sees. All of it is public."""
