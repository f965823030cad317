"""The `check` command: builds that detect pipelining faults, and the sizes to run them on."""
