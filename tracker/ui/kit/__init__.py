"""What every screen is built from: styled lines, panes, and prompts that take keys."""
