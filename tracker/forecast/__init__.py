"""Playing a fight out many times through the real rules, to see how it is likely to go."""

from tracker.forecast.figures import Forecast
from tracker.forecast.forecasts import forecast

__all__ = ["Forecast", "forecast"]
