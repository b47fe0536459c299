import asyncio
from concurrent.futures import ThreadPoolExecutor

from pasa.server.sockets import MOST_UNSENT_BYTES, Socket


def told(message, times):
    """Tell a client that takes one message and no more: what it got, and the most that waited."""
    got, waiting = [], [0]

    async def receive():
        return {"type": "websocket.connect"}

    async def send(event):
        if event["type"] == "websocket.send":
            got.append(event["text"])
            await asyncio.Event().wait()

    async def tell():
        line = Socket(receive, send)
        async with line.opened():
            for _ in range(times):
                line.tell(message)
                await asyncio.sleep(0)
                waiting.append(line.unsent)

    with ThreadPoolExecutor(1) as thread:  # Playwright may have this one's loop
        thread.submit(asyncio.run, tell()).result()
    return got, max(waiting)


def test_a_client_is_dropped_before_its_unsent_messages_pass_the_limit():
    _, unsent = told("ठ" * 333, 1000)
    assert MOST_UNSENT_BYTES - 1000 < unsent <= MOST_UNSENT_BYTES
    assert unsent % 999 == 0


def test_one_message_longer_than_the_limit_goes_to_a_client_that_is_not_behind():
    got, unsent = told("x" * 2 * MOST_UNSENT_BYTES, 2)
    assert (len(got), unsent) == (1, 0)
