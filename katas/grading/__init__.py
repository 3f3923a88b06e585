"""A class's submissions in, marks out.

`intake` turns a download into one code folder a student. `marking` has each folder checked, by
`katas.checking` as it is for a learner, and gives the `marks`. `reports` and `gradebooks` write
those out, and `steps` calls each in turn. `gradescope` does the same on Gradescope's machines.
"""
