"""The document: what is saved, undone and shown."""
