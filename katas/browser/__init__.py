"""The Python behind the site's workbench and table.

These modules run under Pyodide, in a worker, where there are no threads and no processes. They
know nothing of JavaScript, so they run under any other Python too. `worker` passes each question
from the page to `bench`, `archive` or `table`. `publishing` is different: it runs on the
instructor's machine, and packs the rest.
"""

from katas.files.locations import PACKAGE

# What a workspace gets from the course, which `kata site` works out so that a browser need not.
COURSE_FILES = PACKAGE / "workspace.zip"
