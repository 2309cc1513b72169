"""From a tap to all six phones showing it, in a late six-player game of Sternenkinder, against a bare server's push.

usage: python tests/benchmarks/push.py
"""

import asyncio
import gc
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from threading import Thread

import uvicorn
from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

sys.path.insert(0, str(Path(__file__).parents[1]))

from late_games import late_sternenkinder, send
from line_cost import LINES

from referee_cli.main import OBJECTS_PER_COLLECTION
from referee_phones.addresses import listen
from support.browser import Phone, chromium
from support.phones import NAME, Served

LOG_LINES, ROUNDS, TAPS = 600, 4, 6
MOVE = "cabinet invest food"
BARE_PAGE = """<body data-version="0"><button onclick="fetch('/tap', {method: 'POST'})">+</button><p></p><script>
new EventSource("/events").onmessage = (event) => {
  document.querySelector("p").textContent = document.body.dataset.version = event.data;
};</script>"""
CLOCK = """() => {
  const now = () => performance.timeOrigin + performance.now();
  let version = document.body.dataset.version;
  addEventListener("click", () => (window.tapped = now()), true);
  new MutationObserver(() => {
    if (version !== document.body.dataset.version) [version, window.shown] = [document.body.dataset.version, now()];
  }).observe(document.body, { attributeFilter: ["data-version"] });
}"""


def bare_server():
    """Pushes a counter, and does nothing else. Returns its port."""
    queues, taps = [], []

    async def tap(_):
        taps.append(1)
        for queue in queues:
            queue.put_nowait(len(taps))
        return Response(status_code=204)

    async def counts():
        queues.append(queue := asyncio.Queue())
        while True:
            yield {"data": await queue.get()}

    async def events(_):
        return EventSourceResponse(counts())

    async def page(_):
        return HTMLResponse(BARE_PAGE)

    app = Starlette(routes=[Route("/", page), Route("/events", events), Route("/tap", tap, methods=["POST"])])
    listener = listen("127.0.0.1", 0, 0)
    Thread(target=uvicorn.Server(uvicorn.Config(app, log_level="critical")).run, args=[[listener]], daemon=True).start()
    return listener.getsockname()[1]


def late_game():
    table = late_sternenkinder()
    while len(table.log) < LOG_LINES:
        send(table, next(LINES))
    for name in table.players:
        send(table, f"set {name}.discovered {', '.join(it for it in table.players if it != name)}")
    send(table, "set round 9; set phase politics")
    return table


def timed_tap(tapping, selector, pages):
    """Milliseconds from the tap's handler to the change on the last page. The pages are left alone meanwhile."""
    before = [page.evaluate("window.shown ?? 0") for page in pages]
    tapping.locator(selector).evaluate("button => { setTimeout(() => button.click(), 100); }")
    time.sleep(0.6)
    for page, last in zip(pages, before, strict=True):
        page.wait_for_function("last => window.shown > last", arg=last)
    return max(page.evaluate("window.shown") for page in pages) - tapping.evaluate("window.tapped")


def bare_taps(phones, port):
    pages = [phone.page for phone in phones]
    for page in pages:
        page.goto(f"http://{NAME}:{port}/")
        page.evaluate(CLOCK)
    return [timed_tap(pages[0], "button", pages) for _ in range(TAPS)]


def our_taps(phones, served):
    """Whoever has to act makes a move by taps. The host takes it back each time."""
    table, times = served.table, []
    seats = {name: phone.sit(served, name) for name, phone in zip(table.players, phones, strict=True)}
    acting, pages = seats[table.active], [phone.page for phone in phones]
    for page in pages:
        page.evaluate(CLOCK)
    for _ in range(TAPS):
        times.append(timed_tap(acting.page, f'#keypad [data-line="{MOVE}"]', pages))
        assert table.log[-1].endswith(MOVE) and table.send("undo").accepted
        for phone in phones:
            phone.settle()
            phone.page.evaluate("document.getElementById('notices').replaceChildren()")
    return times


def main():
    gc.set_threshold(OBJECTS_PER_COLLECTION)  # as the command does
    served, port, bare, ours = Served(late_game()), bare_server(), [], []
    with chromium() as browser:
        phones = [Phone(browser) for _ in served.table.players]
        for _ in range(ROUNDS):
            bare += bare_taps(phones, port)
            ours += our_taps(phones, served)
    served.stop()
    for name, times in (("bare server", bare), ("referee", ours)):
        print(f"{name:12} median {statistics.median(times):4.0f} ms, worst {max(times):4.0f} ms, of {len(times)} taps")
    print(f"ratio {statistics.median(ours) / statistics.median(bare):.1f}, at a load of {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["REFEREE_HOME"] = folder
        main()
