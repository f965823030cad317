"""Hopper's own instructions, for `cuda:sm_90a`: TMA, mbarriers and `wgmma`."""
