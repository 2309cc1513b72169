"""The economy phase."""
