"""The source of the review page, and the tools that build it."""
