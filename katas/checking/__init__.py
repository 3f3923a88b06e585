"""A code folder and a kata in, a verdict out.

`plugin` and everything that it imports run wherever pytest does, a browser included. Processes,
threads and limits belong to `checker`, `worker`, `worker_process`, `watchdog`, `hard_stop` and
`confinement`.
"""
