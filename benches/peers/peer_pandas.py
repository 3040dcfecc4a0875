#!/usr/bin/env python3
"""usage: peer_pandas.py CSV

Times pandas.read_csv at its defaults on one thread, and prints one JSON line.
"""
import json
import sys
import time

import pandas

# From version 3.1 it reads a large file on several threads.
if hasattr(pandas.options.mode, "max_threads"):
    pandas.options.mode.max_threads = 1

start = time.perf_counter()
pandas.read_csv(sys.argv[1])
print(json.dumps({"peer": f"pandas {pandas.__version__}", "seconds": time.perf_counter() - start}))
