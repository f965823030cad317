"""Rewrites of the kernel's IR, which statements and backends share."""
