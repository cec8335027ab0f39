"""The games on disk, in SQLite. docs/storage.md describes the format."""
