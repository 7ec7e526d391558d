"""How a turn is suggested and a forecast played. docs/forecast.md states it."""
