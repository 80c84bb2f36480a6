"""The canvas: its picture, and editing by pointer and by keyboard."""
