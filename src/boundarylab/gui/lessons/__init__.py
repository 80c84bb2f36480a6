"""Following, writing and presenting lessons."""
