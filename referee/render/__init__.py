"""Turning blocks into text and HTML."""
