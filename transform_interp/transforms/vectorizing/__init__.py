"""Turns a bounded tile of a structured op into one-dimensional vector ops."""
