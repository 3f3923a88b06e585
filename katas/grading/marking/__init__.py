"""From code folders to marks. `run.grade_class` is the way in."""
