"""`scoresheet review`."""

import sys
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from scoresheet.cli.console import emit, say
from scoresheet.errors import OptionError


def review(
    folder: Annotated[
        Path | None,
        typer.Argument(
            metavar="[ARCHIVE]", readable=False, help="The archive's folder. Without it, a start page."
        ),
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen here: 0.0.0.0 lets phones in from the start.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="The port. 8064, or a free one, if not given."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Open the page where doubts are answered. The archive is created if need be."""
    from scoresheet.review.access import new_ticket

    def show(url: str) -> None:
        if browser:
            webbrowser.open(new_ticket(url))

    if folder is not None:
        _review_archive(folder, host, port, show)
    elif host in ("127.0.0.1", "localhost"):
        _start_page(port, show)
    else:
        raise OptionError("the start page is for this computer only", remedy="with --host, name an archive")


def _start_page(port: int | None, show: Callable[[str], object]) -> None:
    from scoresheet.review.start import only_start_page

    with only_start_page(port) as page:
        if isinstance(page, str):
            emit(f"Already running at {page}\n")
            show(page)
        else:
            emit(f"Start page at {page.url}\n")
            say("Press Quit on the page, or Ctrl+C, to stop. Every correction is saved at once.")
            page.run(on_start=lambda: show(page.url))


def _review_archive(folder: Path, host: str, port: int | None, show: Callable[[str], object]) -> None:
    from scoresheet.review.listening import qr_code
    from scoresheet.review.recent import remember
    from scoresheet.review.server import Server

    server = Server(folder, host, port)
    remember(folder)
    emit(f"Reviewing at {server.url}\n")
    if server.phones.urls:
        emit(qr_code(server.phones.urls[0], coloured=sys.stdout.isatty()))
        emit("".join(f"On a phone: {url}\n" for url in server.phones.urls))
        say("Anyone with this address can add and change games, and nothing is encrypted: trust the network.")
    say("Press Ctrl+C to stop. Every correction is saved at once.")
    server.run(on_start=lambda: show(server.url))
