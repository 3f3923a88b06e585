"""Processes, threads and signals: the warm worker, its protocol, the watchdog and the sandbox."""
