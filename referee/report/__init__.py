"""The game so far as a web page."""
