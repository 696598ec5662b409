"""Blackjack Bust Calculator: Stack Exchange's rules, with a vocabulary and a display for cards."""
