"""The entry point of every child: `python -m hookwell.children MODULE NODE_PID`."""

import sys

from hookwell.children.lifetime import run_as_child

run_as_child(sys.argv[1], int(sys.argv[2]))
