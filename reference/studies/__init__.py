"""Exact odds, simulations and plots for the two games. These need the extra `[studies]`."""
