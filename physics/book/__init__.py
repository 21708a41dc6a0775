"""The lab book: all of one person's work, its format, and the rules by which copies merge."""
