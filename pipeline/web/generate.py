"""What the page's build takes from the package: the requests' schema, and the messages in each language.

It also brings the translators' catalogues up to date with the source.
"""

import json
from pathlib import Path

from fastapi import FastAPI

from scoresheet.review import start
from scoresheet.review.app import ROUTERS
from web.messages import LOCALE, read_catalogue, template, update_catalogue

GENERATED = Path(__file__).with_name("generated")


def _write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, ensure_ascii=False, indent=0, sort_keys=True) + "\n", "utf-8")


def main() -> None:
    app = FastAPI()
    for router in (*ROUTERS, start.api):
        app.include_router(router)
    _write(GENERATED / "openapi.json", app.openapi())
    wanted = template()
    for path in sorted(LOCALE.glob("*.po")):
        update_catalogue(path, wanted)
        done = (one for one in read_catalogue(path) if one.id and not one.fuzzy and one.string)
        messages = {one.id[0] if one.pluralizable else one.id: one.string for one in done}
        _write(GENERATED / "messages" / f"{path.stem}.json", messages)


if __name__ == "__main__":
    main()
