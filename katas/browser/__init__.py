"""The Python behind the site's workbench and table.

These modules run under Pyodide, in a worker, where there are no threads and no processes. They
know nothing of JavaScript, so they run under any other Python too. `worker` passes each question
from the page to `bench`, `archive` or `table`. `console` runs a learner's own program.
`publishing` is different: it runs on the
instructor's machine, and packs the rest.
"""
