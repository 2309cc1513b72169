"""The Diplomatic Relations action, with its intel actions."""
