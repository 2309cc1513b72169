"""What the host sees when the phones are turned on. It fits a terminal of 80 by 24."""

import shutil
from io import StringIO
from itertools import zip_longest
from textwrap import wrap

import segno

from referee import Reply, Table
from referee.blocks import Block, Drawing
from referee.setup.options import guided_options
from referee_cli.printable import can_show
from referee_phones.room import put_to_host
from referee_phones.server import Server

GAP = "  "
WIDTH_BESIDE = 43
IF_NONE_ARRIVES = (
    "If no phone arrives: is it on this Wi-Fi, and not on mobile data or a guest network? Is a VPN on, here or there? "
    "Does this machine's firewall let port {port} in?"
)


def invitation(server: Server) -> Reply:
    addresses = server.addresses
    code = _code(addresses["join"]) if can_show("▀▄█") else []
    text = [row for paragraph in _advice(server) for row in wrap(paragraph, WIDTH_BESIDE) or [""]]
    if code and len(code[0] + GAP) + WIDTH_BESIDE < shutil.get_terminal_size().columns:
        rows = [f"{left:{len(code[0])}}{GAP}{right}".rstrip() for left, right in zip_longest(code, text, fillvalue="")]
    else:
        rows = [*text, *code]
    pages = {"Players": "join", "Table's screen": "table", "Host's screen": "host"}
    blocks: list[Block] = [Drawing(rows), Drawing([f"{label:15} {addresses[it]}" for label, it in pages.items()])]
    blocks += [block for number, request in server.room.requests.items() for block in put_to_host(number, request)]
    return Reply(blocks=blocks, value=addresses)


def _code(address: str) -> list[str]:
    drawn = StringIO()
    segno.make(address, error="l").terminal(drawn, border=2, compact=True)
    return drawn.getvalue().splitlines()


def _advice(server: Server) -> list[str]:
    advice = ["Scan the code, and tap your name. This is plain http, for a network that you trust.", ""]
    if server.site.startswith(("127.", "localhost:", "[::1]")):
        advice += ["Only this machine can reach this address.", ""]
    advice.append(IF_NONE_ARRIVES.format(port=server.room.party.port))
    if others := server.candidates[1:]:
        listed = ", ".join(f"{it.address} ({it.adapter})" for it in others)
        advice += ["", f"This machine is also {listed}. `phones {others[0].address}` takes that one."]
    for line in _shortcuts(server.table):
        advice += ["", f"For fewer taps, the host can type `{line}` here, or give it to `referee do`."]
    return [*advice, "", "`phones help` has the host's commands."]


def _shortcuts(table: Table) -> list[str]:
    """The lines that turn on what the guided set-up would have, where this game has it off and can still change it."""
    copy, wanted = table.copy(), guided_options(table.position.game)
    present = {name: copy.send(f"get {name}") for name in wanted}
    return [f"set {name} {wanted[name]}" for name, it in present.items() if it.accepted and it.value != wanted[name]]
