"""`kata pack`: `starting` a pack of one's own, and `proofs` that it is fit for students.

`example/` is the pack that a new one starts as.
"""
