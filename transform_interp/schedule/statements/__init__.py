"""The statements that every target has. Their docstrings become docs/statements.md."""
