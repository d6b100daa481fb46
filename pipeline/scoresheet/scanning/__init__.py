"""File to page to grid to cells. The only code that knows image file types."""
