"""Kata 05d: small values. The tasks are in tasks/05d_small_values.md."""

from dataclasses import dataclass
from enum import Enum

# Task 1: write Colour here.


# Tasks 2 to 4: write Stack here.
