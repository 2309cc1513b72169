"""The cards in the book that we lack: defining them, and putting them into play."""
