import pytest

from support.phones import Served, new_table


@pytest.fixture
def serve():
    """Serves a table, or a game that it starts, until the test ends."""
    running = []

    def start(game="star-realms", *arguments, port=0, **options):
        running.append(Served(new_table(game, *arguments, **options) if isinstance(game, str) else game, port))
        return running[-1]

    yield start
    for served in running:
        served.stop()
    assert not any("has a bug" in served.told_text for served in running)
