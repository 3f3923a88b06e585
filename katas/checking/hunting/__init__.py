"""The bug hunt: a learner's own tests, run on right code and then on planted bugs.

The idea is that of Examplar (John Wrenn and Shriram Krishnamurthi, "Executable Examples for
Programming Problem Comprehension", ICER 2019). `hunt` runs it all, `bugs` chooses the bugs,
`trial` runs the tests on one program, and `first_test` gives a learner something to start from.
"""
