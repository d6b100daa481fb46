"""`scoresheet review`."""

import sys
import webbrowser
from typing import Annotated

import typer

from scoresheet.cli.console import emit, say
from scoresheet.cli.options import ArchivePath


def review(
    folder: ArchivePath,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen here: 0.0.0.0 lets in a phone that has the token.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=65535, help="The port. 8064, or a free one, if not given."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Open the page where doubts are answered. The archive is created if need be."""
    from scoresheet.review.server import Server, qr_code

    server = Server(folder, host, port)
    emit(f"Reviewing at {server.url}\n")
    if server.phone_urls:
        emit(qr_code(server.phone_urls[0], coloured=sys.stdout.isatty()))
        emit("".join(f"On a phone: {url}\n" for url in server.phone_urls))
        say("Anyone with this address can change the archive, and nothing is encrypted: trust the network.")
    say("Press Ctrl+C to stop. Every correction is saved at once.")
    server.run(on_start=(lambda: webbrowser.open(server.url)) if browser else None)
