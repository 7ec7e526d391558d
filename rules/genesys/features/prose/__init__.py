"""Reading a feature's row out of its text. It is done once, as the text comes in.

`text.py` writes each sentence in one plain form. `reader.py` takes it from left to right, phrase by phrase, from the
tables in `timings.py`, `subjects.py`, `changes.py` and `harms.py`; `row_builder.py` then adds it to the row. A
wrong reading is worse than none, so a sentence with words that no phrase takes is left to the GM.

To teach it more, add a `@phrase` with an example. The tests read every example.
"""
