"""Rings of slots, the pipeline plan, and the engines that carry a plan out."""
