import subprocess
from pathlib import Path

import pytest

PROGRAM = Path(__file__).parents[1] / "build" / "earthshine"


@pytest.fixture
def run(tmp_path):
    """Runs a program in the test's folder. The first word "earthshine" is the build's."""
    def run(*words, status=0):
        done = subprocess.run([PROGRAM if words[0] == "earthshine" else words[0], *map(str, words[1:])],
                              cwd=tmp_path, capture_output=True, check=False)
        assert done.returncode == status, done.stderr.decode()
        return done
    return run
