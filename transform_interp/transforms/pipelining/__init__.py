"""Rings and software pipelining. Read `distances`, `planner`, `timetable`, then `emission`."""
