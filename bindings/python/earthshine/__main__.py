"""The command line that comes in the wheel."""
import os
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).parent / "bin" / "earthshine"
    os.execv(program, ["earthshine", *sys.argv[1:]])


if __name__ == "__main__":
    main()
