"""The z3 process: reads one JSON query a line, and answers it under the same label.

A fresh context makes z3's work repeatable, but costs more than an easy query does. So a
query first gets a small part of its budget in a shared context, and only then all of it in a fresh one.
"""

import json
import math
import os
import sys
import threading
import time
from contextlib import redirect_stdout

try:
    with redirect_stdout(sys.stderr):  # z3 prints advice when it cannot find its library.
        import z3
except Exception as error:
    print("!" + json.dumps(f"{type(error).__name__}: {error}"), flush=True)
    raise

MAX_MEGABYTES = 2000


def evaluate(context: z3.Context, query: str, work: int) -> str:
    try:
        return z3.Z3_eval_smtlib2_string(context.ref(), f"(reset)(set-option :rlimit {max(1, work)}){query}")
    except z3.Z3Exception:
        return "unknown"


def serve() -> None:
    parent, deadline = os.getppid(), math.inf

    def watch() -> None:
        # z3 does not always honour its own limits. Processor time does not depend on the machine's load.
        while time.process_time() < deadline and os.getppid() == parent:
            time.sleep(0.05)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    z3.set_param("memory_max_size", MAX_MEGABYTES)
    shared = z3.Context()
    for line in sys.stdin:
        label, query, afterwards, work, seconds, less = json.loads(line)
        deadline = time.process_time() + seconds
        output = "" if afterwards else evaluate(shared, query, work // less)
        if output.strip() not in ("sat", "unsat"):
            output = evaluate(z3.Context(), query + afterwards, work)
        deadline = math.inf
        print(label + json.dumps(output), flush=True)


if __name__ == "__main__":
    serve()
