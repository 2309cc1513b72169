"""Words that do nothing when their card is played. The rule that each changes looks for it with `powers.trait`."""

from referee.games.star_realms.grammar import EFFECTS, Deed

for _usage, _english, _see in (
    ("combat-per-ship N", "{n} Combat for each ship that you play while it is in play", "fleet-hq"),
    ("ally-to-all", "counts as an ally for every faction", "allies"),
    ("discount", "costs 1 less for each card of its faction that you have in play", "discounts"),
    ("to-hand", "may go in your hand as you acquire it, if you have played a card of its faction this turn", "offers"),
    ("docking", "with a base of its faction in play, it joins your next hand instead of being discarded", "docking"),
    ("shield N", "each attack on you does {n} less", "gambits"),
    ("fortify N", "your bases have {n} more Defense, and those that you attack {n} less", "gambits"),
    ("extra-slot", "the trade row has one more slot, for everybody", "gambits"),
    ("any-shard", "stands in for any card in a splinter", "splinters"),
    ("spare N", "once a turn, take {n} Authority instead of scrapping from your hand or discard pile", "gambits"),
):
    EFFECTS.declare(_usage, _english, Deed(None), see=_see)
