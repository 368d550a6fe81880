"""Usage: python benchmarks/run.py [commands] [history] [saves] [odds] [simulation] [web] [waits]
[library] [seats] [trials]
"""

import importlib
import sys

from timing import yardstick

ALL = [
    "commands",
    "history",
    "saves",
    "odds",
    "simulation",
    "web",
    "waits",
    "library",
    "seats",
    "trials",
]

if __name__ == "__main__":
    print(f'd20.roll("1d20+7").total takes {min(yardstick() for _ in range(5)) * 1e6:.1f} us.')
    for name in sys.argv[1:] or ALL:
        module = importlib.import_module(name)
        print(f"\n{module.__doc__}")
        module.main()
