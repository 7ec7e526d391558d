"""The application. Programs use it through the `roundkeeper` command; its modules are internal."""
