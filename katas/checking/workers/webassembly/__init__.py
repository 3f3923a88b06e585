"""A second kind of worker: Python compiled to WebAssembly (Pyodide), under Deno.

It takes the same orders as the first kind, and gives the same replies. `deno.py` starts it.
`supervisor.js` keeps one Python for the setups, which never runs a student's code. In place of a
fork, each job gets a thread of its own (`job.js`), with a copy of that Python's memory and with
files that exist only there. `inside.py` is what those Pythons run.
"""
