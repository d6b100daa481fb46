"""Template -> PDF."""

from scoresheet.printing.sheets import Printout, print_sheets

__all__ = ["Printout", "print_sheets"]
