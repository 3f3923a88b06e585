"""The Python behind the site's editor and table.

These modules run under Pyodide, in a worker, where there are no threads and no processes. They
know nothing of JavaScript, so they run under any other Python too. `publishing` is different: it
runs on the instructor's machine, and packs the rest.
"""
