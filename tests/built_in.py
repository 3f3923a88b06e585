"""The built-in course, which most tests use."""

from katas.pack.course import built_in_course

COURSE = built_in_course()
KATAS = [kata for kata in COURSE if not kata.is_side]  # The eighteen.
SIDE_KATAS = [kata for kata in COURSE if kata.is_side]
SOLUTIONS = COURSE.solutions
find_kata = COURSE.find
