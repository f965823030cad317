"""The schedule language: grammar, syntax tree and static checks. It does not use MLIR."""
