"""The screens that show a fight in panes: playing, replaying and watching."""
