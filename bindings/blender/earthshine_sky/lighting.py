"""The world, the lamps and the exposure."""
import datetime
import math
import shlex
import tempfile
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

from .program import Refusal, Sky, draw_sky

WORLD = "Earthshine"


def flags_of(settings: Any, time: str) -> list[str]:
    """The middle of Blender's sphere is +X, a right angle clockwise from +Y."""
    try:
        more = shlex.split(settings.flags)
    except ValueError as error:
        raise Refusal(f"More flags: {error}") from None
    return [f"--site={settings.site}", "--zone=auto", f"--weather={settings.weather}", *more, f"--time={time}",
            f"--north={(settings.heading + 90) % 360}"]


def make_world(scene: Any, image: Any) -> Any:
    """It is the add-on's own, so the user's worlds stay as they were. Returns the texture's node."""
    world = bpy.data.worlds.get(WORLD) or bpy.data.worlds.new(WORLD)
    if scene.world and scene.world != world:
        scene.world.use_fake_user = True
    scene.world = world
    world.use_nodes = True
    tree = world.node_tree
    tree.nodes.clear()
    nodes = [tree.nodes.new(f"ShaderNode{kind}") for kind in ("TexEnvironment", "Background", "OutputWorld")]
    for place, node in enumerate(nodes):
        node.location = (320 * place, 0)
        if place:
            tree.links.new(nodes[place - 1].outputs[0], node.inputs[0])
    nodes[0].image = image
    return nodes[0]


def make_lamp(scene: Any, name: str) -> Any:
    lamp = scene.objects.get(name)
    if not lamp or lamp.type != "LIGHT":
        lamp = bpy.data.objects.new(name, bpy.data.lights.new(name, "SUN"))
        lamp.location.z = 5
        scene.collection.objects.link(lamp)
    lamp.animation_data_clear()
    lamp.data.animation_data_clear()
    lamp.rotation_mode = "QUATERNION"
    return lamp


def set_lamp(lamp: Any, light: dict[str, Any], frame: int | None) -> None:
    strongest = max(*light["colour"], 1e-30)
    turn = Vector(light["blender_direction"]).to_track_quat("Z", "Y")
    lamp.rotation_quaternion = -turn if turn.dot(lamp.rotation_quaternion) < 0 else turn
    lamp.data.color = [channel / strongest for channel in light["colour"]]
    lamp.data.energy = light["strength"] * strongest
    lamp.data.angle = math.radians(2 * light["angular_radius_deg"])
    if frame is not None:
        lamp.keyframe_insert("rotation_quaternion", frame=frame)
        for name in ("color", "energy"):
            lamp.data.keyframe_insert(name, frame=frame)


def expose(scene: Any, light: dict[str, Any], frame: int | None) -> None:
    """Level white ground comes out at 1."""
    scene.view_settings.exposure = -math.log2(max(light["illuminance_lx"] * light["scale"] / math.pi, 1e-9))
    if frame is not None:
        scene.view_settings.keyframe_insert("exposure", frame=frame)


def draw_frames(context: Any, program: str, frames: range) -> list[Sky]:
    settings = context.scene.earthshine
    if settings.folder.startswith("//") and not bpy.data.filepath:
        raise Refusal("Save the file first, or give a whole path as the folder")
    folder = Path(bpy.path.abspath(settings.folder))
    skies: list[Sky] = []
    time = settings.time
    context.window_manager.progress_begin(0, len(frames))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(1, len(frames) + 1):
            skies.append(draw_sky(program, flags_of(settings, time), settings.width, folder / f"sky-{number:05}.exr"))
            start = datetime.datetime.fromisoformat(skies[0].light["utc"].replace("Z", "+00:00"))
            time = (start + datetime.timedelta(seconds=number * settings.step)).isoformat()
            context.window_manager.progress_update(number)
    except (OSError, ValueError) as error:
        raise Refusal(str(error)) from None
    finally:
        context.window_manager.progress_end()
    return skies


def light_scene(context: Any, program: str, animate: bool) -> str:
    """Nothing of the scene changes until every sky is drawn. Returns a remark, or nothing."""
    scene = context.scene
    settings = scene.earthshine
    frames = range(scene.frame_start, scene.frame_end + 1)
    if animate:
        skies = draw_frames(context, program, frames)
        image = bpy.data.images.load(str(skies[0].path))
        image.source = "SEQUENCE"
        user = make_world(scene, image).image_user
        user.frame_start, user.frame_duration, user.use_auto_refresh = frames[0], len(frames), True
    else:
        with tempfile.TemporaryDirectory() as folder:
            skies = [draw_sky(program, flags_of(settings, settings.time), settings.width, Path(folder) / "sky.exr")]
            image = bpy.data.images.load(str(skies[0].path))
            image.pack()
        make_world(scene, image)
    lamps = {body: make_lamp(scene, f"{WORLD} {body.capitalize()}") for body in ("sun", "moon")}
    if hasattr(scene, "cycles"):
        scene.cycles.light_sampling_threshold = 0  # in true units, all of a night's light is under the default
    for frame, sky in zip(frames, skies):
        for body, lamp in lamps.items():
            set_lamp(lamp, sky.light[body], frame if animate else None)
        if settings.expose:
            expose(scene, sky.light, frame if animate else None)
    hidden = sum(sky.sun_hidden for sky in skies)
    if not hidden:
        return ""
    return f"Cloud hides the Sun in {hidden} of {len(skies)} frames" if animate else "Cloud hides the Sun"
