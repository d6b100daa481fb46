"""What every request can ask for: the server's state, the open archive, and bounded values."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal

import fastapi
from fastapi import Body, Depends, HTTPException, Query, Request
from pydantic import Field

from scoresheet.archive.ingest.background import Background
from scoresheet.archive.public import Archive
from scoresheet.archive.store.database import Database
from scoresheet.phrases import translatable
from scoresheet.review.phones import Phones
from scoresheet.review.pictures import Pictures
from scoresheet.review.standing import Order

OrderKind = Literal["watch", "broadcast"]


@dataclass
class Review:
    """What the requests of one server share."""

    archive: Archive
    background: Background
    phones: Phones
    start_page: str | None
    pictures: Pictures = field(default_factory=Pictures)
    orders: dict[OrderKind, Order] = field(default_factory=dict)

    def cancel(self, kind: OrderKind) -> None:
        if order := self.orders.pop(kind, None):
            order.stop.set()


async def _shared(request: Request) -> Review:
    review: Review = request.app.state.review
    return review


Shared = Annotated[Review, Depends(_shared)]


def _opened(review: Shared) -> Iterator[Database]:
    with review.archive.open() as db:
        yield db


async def _is_phone(request: Request) -> bool:
    return bool(request.scope["is_phone"])


IsPhone = Annotated[bool, Depends(_is_phone)]


async def refuse_phones(is_phone: IsPhone) -> None:
    if is_phone:
        raise HTTPException(403, translatable("this can only be done at the computer"))


Opened = Annotated[Database, Depends(_opened)]
Whole = Annotated[int, Field(ge=0, le=2**62)]
Id = Annotated[Whole, fastapi.Path()]
Number = Annotated[Whole, Body(embed=True)]
MaybeNumber = Annotated[Whole | None, Body(embed=True)]
Text = Annotated[str, Field(max_length=255)]
Words = Annotated[Text, Body(embed=True)]
Asked = Annotated[Text, Query()]
