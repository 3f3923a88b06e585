"""A class's marks, written out for people and for other programs.

Names, file names and output are the students' text. Each writer keeps them text in its format.
"""
