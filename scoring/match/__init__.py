"""A match's set-up and log, with undo, corrections and records."""
