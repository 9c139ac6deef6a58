"""miepython's side of optics.ts. Each input line is a job in JSON; each output line, its time and its results."""

import json
import sys
import time

import miepython
import numpy as np

assert miepython.USE_JIT, "set MIEPYTHON_USE_JIT=1"

for line in sys.stdin:
    job = json.loads(line)
    cosines = np.cos(np.radians(job["anglesDeg"]))
    start = time.perf_counter()
    phases = [
        miepython.i_unpolarized(
            sphere["index"], 2000 * np.pi * sphere["radiusUm"] / sphere["wavelengthNm"], cosines, norm="one"
        )
        for sphere in job["spheres"]
    ]
    elapsed_ms = 1000 * (time.perf_counter() - start)
    print(json.dumps({"ms": elapsed_ms, "phases": [phase.tolist() for phase in phases]}), flush=True)
