"""`estimate`: runs a scheduled kernel on a model of a machine, and generates no code."""
