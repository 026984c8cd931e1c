"""Asking the earthshine program for a sky."""
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HIDDEN_SHARE = 0.5


class Refusal(Exception):
    """What the user should be told."""


@dataclass
class Sky:
    path: Path
    light: dict[str, Any]
    sun_hidden: bool


def run(program: str, arguments: list[str]) -> Any:
    try:
        done = subprocess.run([program, *arguments, "--json"], capture_output=True, encoding="utf-8", check=False)
    except OSError as error:
        raise Refusal(f"Cannot run {program}: {error.strerror}. Give its path in the add-on's preferences") from None
    if done.returncode:
        raise Refusal((done.stderr.strip().splitlines() or [f"{program} failed"])[-1].removeprefix("earthshine: "))
    return json.loads(done.stdout)


def draw_sky(program: str, flags: list[str], width: int, path: Path) -> Sky:
    """In watts and without the Sun and the Moon, which lamps give with less noise."""
    light = run(program, ["hdri", *flags, "--sun", "off", "--scale", "blender", "--size",
                          f"{width // 2 * 2}x{width // 2}", "-o", str(path)])
    clear = run(program, ["sky", *flags, "--clear", "--fog", "0"])
    return Sky(path, light, light["sun"]["lux"] < HIDDEN_SHARE * clear["sun"]["lux"])
