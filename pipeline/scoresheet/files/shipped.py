"""The folders that come with the program."""

from pathlib import Path


def shipped_folder(name: str) -> Path:
    """`templates` or `samples`: inside an installed package, at the top of a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parents[1] / name
