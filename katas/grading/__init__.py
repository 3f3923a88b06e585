"""A class's submissions in, reports out.

`intake` turns a download into one code folder a student, `run` has each of them checked, and
`reports` writes the marks out. The checking itself is `katas.checking`, as it is for a learner.
"""
