"""The schedule language: grammar, syntax tree and static checks. Knows no MLIR."""
