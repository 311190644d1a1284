"""The CPU time and peak memory of `find`, listing every clause, beside those of `parse`. For Linux.

python benchmarks/folders.py FOLDER [OPTION ...]
"""

import os
import subprocess
import sys


def cost(*arguments):
    """Seconds of CPU time, and megabytes."""
    command = [sys.executable, "-m", "midsentence", *arguments]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    seconds = {}
    for name in ("find", "parse"):
        seconds[name], megabytes = cost(name, *sys.argv[1:], "--to", "csv")
        print(f"{name}: {seconds[name]:.1f} s, {megabytes:.0f} MB", flush=True)
    print(f"find takes {seconds['find'] / seconds['parse']:.2f} times as long")
