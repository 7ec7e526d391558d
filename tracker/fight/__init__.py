"""One fight: the observable model, its branches, scripts and the language."""
