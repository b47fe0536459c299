"""`pasa serve`."""

import ipaddress
import re
import sys
import threading
import webbrowser
from contextlib import suppress
from enum import StrEnum
from typing import Annotated

import typer

from pasa.bots import weights
from pasa.cli.shared import Database, refuse, refusing
from pasa.errors import PasaError

DEFAULT_PORT = 7272
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = ("0.0.0.0", "::")
PUBLIC_URL = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?(/[\w.~-]+)*/?", re.ASCII)


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default=LOOPBACK)
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = DEFAULT_PORT,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network in, and show a QR code.")
    ] = False,
    db: Database = None,
    browser: Annotated[bool, typer.Option(help="Open the game in a browser.")] = True,
    rate_limit: Annotated[
        Switch, typer.Option(help="The limits on how often and how many; those on size stay.")
    ] = Switch.ON,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address in invitations; it may have a path."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="A proxy whose X-Forwarded-For counts. Repeatable."),
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(envvar="PASA_PASSWORD", help="Needed to make a table, never to join one."),
    ] = None,
) -> None:
    """Serve the game, and open it in a browser.

    Example: pasa serve --lan
    """
    from pasa.server import network
    from pasa.server.app import create_app
    from pasa.server.runner import Runner
    from pasa.server.settings import Limits, Settings
    from pasa.store.database import locate
    from pasa.store.entry import StoreError

    with refusing(PasaError):
        weights.available()  # a faulty PASA_WEIGHTS is named now, not at an expert's first move
    if host and host.count(":") == 1:
        refuse("--host takes an address alone; give the port with --port")
    if lan and host:
        refuse("--lan chooses the address by itself; give it or --host, not both")
    if public_url is not None and not PUBLIC_URL.fullmatch(public_url):
        refuse("--public-url must look like https://example.org or https://example.org/ludo")
    with refusing(ValueError):
        proxies = tuple(str(ipaddress.ip_network(proxy)) for proxy in trusted_proxy or ())
    host = EVERY_INTERFACE[0] if lan else host or LOOPBACK
    with refusing(network.ListenError, StoreError), network.listen(host, port) as listener:
        port = listener.getsockname()[1]
        addresses = network.lan_addresses() if host == EVERY_INTERFACE[0] else []
        lan_urls = [_url(address, port) for address in addresses]
        settings = Settings(
            database=locate(db),
            public_url=public_url,
            lan_url=next(iter(lan_urls), None),
            password=password or None,
            trusted_proxies=proxies,
            limits=Limits() if rate_limit == Switch.ON else None,
        )
        url = _url(host, port) + settings.prefix

        def announce() -> None:
            print(f"pasa is ready at {url}\nGames are kept in {settings.database}")
            if lan:
                _invite_phones(lan_urls)
            print("Press Ctrl+C to stop.", flush=True)
            if browser:
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

        with suppress(KeyboardInterrupt):
            Runner(create_app(settings), announce).run([listener])


def _url(host: str, port: int) -> str:
    host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _invite_phones(urls: list[str]) -> None:
    import segno

    if not urls:
        print("This machine has no network address, so no phone can reach it.")
        return
    print(f"On a phone on the same network, open {urls[0]}")
    # Half blocks make it small enough for any window, but not every terminal has them.
    compact = "utf" in (sys.stdout.encoding or "").lower()
    segno.make(urls[0], micro=False).terminal(compact=compact, border=2)
    if urls[1:]:
        print(f"If that does not work, try {' or '.join(urls[1:])}")
