"""A few inputs from the fuzzer in `benchmarks/`, which otherwise runs too seldom to be kept working."""

import subprocess
import sys
from pathlib import Path

FUZZER = Path(__file__).parents[2] / "benchmarks" / "fuzz_parsers.py"


def test_each_reader_withstands_a_few_mutations():
    done = subprocess.run([sys.executable, FUZZER, "--cases", "10"], capture_output=True, text=True)
    summaries = [line for line in done.stdout.splitlines() if " accepted, " in line]
    assert len(summaries) == 7 and not done.stderr, done.stdout + done.stderr
    assert all(": Slow at " in line for line in done.stdout.splitlines() if ", seed " in line), done.stdout
