"""The players' page and its server. Of all this, only `calls` is imported before the GM starts it."""
