"""This project's own files, for a machine that does not have it installed."""

from katas.files.archive_writing import Files, files_in
from katas.files.locations import COURSE, ENGINE, PACKAGE
from katas.pack.course import built_in_course


def package_files() -> Files:
    """Our two packages and the worked solutions as a wheel has them, without the site's pages."""
    files = files_in(PACKAGE, "katas") | files_in(ENGINE, "reference_engine")
    files |= files_in(built_in_course().solutions or COURSE / "solutions", "katas/course/solutions")
    return {name: data for name, data in files.items() if not name.startswith("katas/_bundled/")}
