"""The built-in course, which most tests use."""

from katas.pack.course import built_in_course

COURSE = built_in_course()
KATAS = COURSE.katas
SOLUTIONS = COURSE.solutions
find_kata = COURSE.find
