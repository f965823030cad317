"""What the IR does: index arithmetic, memory effects, aliasing, dependences and sizes."""
