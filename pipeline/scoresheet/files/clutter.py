"""The files that operating systems leave in folders, which nobody means to give us."""

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", ".ds_store", ".git"}


def is_clutter(name: str) -> bool:
    return name.lower() in _CLUTTER or name.startswith("._")
