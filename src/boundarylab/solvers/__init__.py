"""Optimisers as iterators, and the one driver that runs them."""
