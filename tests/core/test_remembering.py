from referee.engine.remembering import only_reading, remembered, shared_by_copies
from referee.engine.state import clone
from referee.interpreter.trying import objection
from support import started


def test_a_value_is_remembered_only_while_the_state_is_only_read():
    state, worked = started("star-realms").position.state, []
    ann, bob = state.players

    @remembered
    def authority(state, player, extra):
        worked.append(player.name)
        return player.authority + extra

    with only_reading():
        assert [authority(state, it, extra) for it, extra in [(ann, 0), (ann, 0), (bob, 0), (ann, 1)]] == [
            50,
            50,
            50,
            51,
        ]
    assert worked == ["Ann", "Bob", "Ann"]
    ann.authority = 7
    assert authority(state, ann, 0) == 7


def test_readings_of_a_position_share_their_work_until_the_game_moves_on():
    table, worked = started("star-realms"), []

    @remembered
    def authority(state, player):
        worked.append(player.authority)
        return player.authority

    def read():
        position = table.position
        with position.reading():
            return authority(position.state, position.state.players[0])

    assert [read(), read()] == [50, 50]
    assert table.send("set Ann.authority 7").accepted
    assert read() == 7
    assert worked == [50, 7]


def test_copies_share_a_result_until_one_of_them_differs():
    state, worked = started("star-realms").position.state, []

    @shared_by_copies
    def authority(state, name):
        worked.append(name)
        return state.player(name).authority

    copy = clone(state)
    assert [authority(state, "Ann"), authority(copy, "Ann"), authority(copy, "Bob")] == [50, 50, 50]
    copy.players[0].authority = 7
    assert [authority(copy, "Ann"), authority(state, "Ann")] == [7, 50]
    assert worked == ["Ann", "Bob", "Ann"]


def test_a_trial_leaves_nothing_behind_for_the_next():
    table = started("star-realms", "play 2 scout")
    assert [objection(table.position, line) for line in ("buy explorer", "buy explorer")] == [None, None]
