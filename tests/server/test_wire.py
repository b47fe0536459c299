import asyncio
import socket

from pasa.server.wire import MOST_UNSENT_BYTES, Wire


async def unsent_when_dropped(message):
    """Send to a peer that never reads: how many messages went, and the bytes held at the drop."""
    ours, deaf = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with deaf:
        wire = Wire()
        loop = asyncio.get_running_loop()
        wire.transport, _ = await loop.create_connection(asyncio.Protocol, sock=ours)
        abort, held = wire.transport.abort, []

        def measured_abort():
            held.append(wire.transport.get_write_buffer_size())
            abort()

        wire.transport.abort = measured_abort
        for sent in range(1000):
            wire.send(message)
            if held:
                return sent, held[0]
    raise AssertionError("the peer was never dropped")


def test_a_client_is_dropped_before_its_unsent_messages_pass_the_limit():
    _, unsent = asyncio.run(unsent_when_dropped("x" * 1000))
    assert MOST_UNSENT_BYTES - 1100 < unsent <= MOST_UNSENT_BYTES


def test_one_message_longer_than_the_limit_goes_to_a_client_that_is_not_behind():
    sent, _ = asyncio.run(unsent_when_dropped("x" * 2 * MOST_UNSENT_BYTES))
    assert sent == 1
