"""The options of a whole game, beside those of its battles."""

from typing import Annotated, Literal

from referee.games.sternenkinder.battles.house_rules import BattleOptions
from referee.games.sternenkinder.data.geometry import HEX
from referee.language.keys import Key
from referee.language.slots import ListOf, Number


class Options(BattleOptions, kw_only=True):
    homes: Annotated[list[str] | None, Key("the homeworlds' hexes, in player order", ListOf(HEX, counts=False))] = None
    vp: Annotated[int, Key("points to win, from 3 to 15", Number(3, 15))] = 10
    rounds: Annotated[int | None, Key("the last round", Number(1))] = None
    map: Annotated[Literal["full", "short"], Key("five rings, or four for 2 or 3 players")] = "full"
    teams: Annotated[bool, Key("the first half of 4 or 6 players against the second")] = False
    crisis: Annotated[Literal["on", "off"], Key("whether a crisis comes")] = "on"
    mode: Annotated[Literal["normal", "war"], Key("war mode has no politics, and everyone at war")] = "normal"
    combat: Annotated[Literal["tactical", "easy"], Key("easy combat has fleets in place of ships")] = "tactical"
    turns: Annotated[Literal["strict", "free"], Key("with free turns, anyone who hasn't passed may act")] = "strict"
    start_account: Annotated[int, Key("what each account holds at the start")] = 3
    oligarchy_size: Annotated[int, Key("the first government's state size, which we had to guess")] = 2
    contract_term: Annotated[Literal["open", "round"], Key("contracts last until cancelled, or one round")] = "open"
    war_bid: Annotated[int | None, Key("a fixed price of war, in place of the attacker's bid", Number(1))] = None
    gold_votes: Annotated[Literal["apart", "count"], Key("whether gold cubes count for their side")] = "apart"
    upgrade: Annotated[Literal["difference", "printed"], Key("a building's third level costs 3, or 6")] = "difference"
    group_upkeep: Annotated[
        Literal["groups", "once", "each"], Key("`1 from 3` is due per three ships, once, or for each from the third")
    ] = "groups"
    federation_members: Annotated[Literal["all", "others"], Key("whether `per member` counts the holder too")] = "all"
    fusion: Annotated[Literal["split", "copy"], Key("Economic Fusion splits its pool, or pays it to each")] = "split"
    secrecy: Annotated[
        Literal["paid", "printed"], Key("a technocrat pays to keep a technology secret, or to publish it")
    ] = "paid"
    big_game: Annotated[Literal["each", "sets"], Key("a point per 2 favor of each enterprise, or of all")] = "each"
    rosters: Annotated[bool, Key("whether the referee keeps, in secret, which units each fleet holds")] = False
    pace: Annotated[
        Literal["plain", "brisk"],
        Key("brisk passes for idle players, and lets empty phases go by", guided="brisk", rare=True),
    ] = "plain"
    quick_start: Annotated[bool, Key("everyone starts with a colony, two buildings and a government")] = False
