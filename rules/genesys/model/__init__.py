"""What every subject shares: the state, the setting, and the one mechanism behind whatever changes a roll."""
