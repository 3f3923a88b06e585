"""Strategy charts: looking one up, reading and writing it, making it and checking it."""
