"""Kata 05b: your first game. The tasks are in tasks/05b_first_game.md."""
