"""A scenario file for an editor: read as plain data, and written back with the changes."""
