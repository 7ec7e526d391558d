import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import books, data_sets, engine, forecasts, link, mirror, phones, screen, tuning

PARTS = {
    "screen": screen.measure,
    "link": link.measure,
    "odds": engine.exact_odds,
    "long": engine.long_fights,
    "sizes": engine.sizes,
    "crowds": engine.crowds,
    "pastes": engine.pastes,
    "library": engine.library,
    "books": books.measure,
    "data": data_sets.measure,
    "phones": phones.measure,
    "forecast": forecasts.measure,
    "tuning": tuning.measure,
    "mirror": mirror.measure,
}

if __name__ == "__main__":
    print("| Measure | Found | Target | From |\n|---|---|---|---|")
    for name in sys.argv[1:] or PARTS:
        with TemporaryDirectory() as folder:
            for row in PARTS[name](Path(folder)):
                print(row, flush=True)
