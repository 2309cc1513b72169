"""The politics phase."""
