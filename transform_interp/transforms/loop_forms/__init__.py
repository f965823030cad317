"""Converts the other forms of loop to `scf.for`, which the statements and analyses work on."""
