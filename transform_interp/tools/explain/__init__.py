"""What each statement did, and how each pipeline spends its time."""
