from referee import Table
from referee.engine.paths import Paths
from referee.games import find_game
from referee.reply import Term
from support import accepted


def test_why_gives_the_working_that_a_path_supplies():
    paths = Paths()
    paths.value("PLAYER.pets", "pets", "paths", lambda *_: ["cat"], explain=lambda _, it: [Term(it.name, 1, "paths")])
    game = type("Explained", (type(find_game("star-realms")),), {"path_groups": (paths,)})()
    reply = accepted(Table.new(game, ["Ann", "Bob"]), "why bob.pets")
    assert (reply.value, reply.working) == (["cat"], [Term("Bob", 1, "paths")])
    assert "Bob (paths)" in reply.text
