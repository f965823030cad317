"""The statements that every GPU has."""
