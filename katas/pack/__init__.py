"""What is checked: a `course` and its katas, a code `folder`, and one `source` file.

A `program` is one kata of one folder, with the earlier katas that it may build on.
A `handout` is the part of a pack that students may have.
"""
