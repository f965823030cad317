"""Native code for the host CPU."""
