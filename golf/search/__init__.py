"""The search for the shortest expression that fits a table. No other package imports Numba."""
