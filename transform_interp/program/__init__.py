"""Plain data that passes between the caller and the compiler. Nothing here imports MLIR."""
