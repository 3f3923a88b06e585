"""From a class's download to one code folder a student.

Nothing is unpacked to the names that an archive gives, and nothing here runs a student's code.
Every file is either used or named in a note.
"""
