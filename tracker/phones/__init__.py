"""The players' page and its server. Nothing here is imported until the GM starts it."""
