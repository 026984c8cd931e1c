"""Lights a Blender scene with Earthshine's sky. See docs/blender.md."""
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, PointerProperty, StringProperty

from .lighting import light_scene
from .program import Refusal

bl_info = {
    "name": "Earthshine Sky",
    "description": "A true sky, Sun and Moon for a site, a time and a weather",
    "author": "The Earthshine project",
    "version": (0, 2, 0),
    "blender": (3, 4, 0),
    "location": "Properties > World > Earthshine",
    "category": "Lighting",
}

WEATHERS = ["clear", "fair", "broken", "showers", "overcast", "storm", "cirrus", "mackerel", "fog"]

# Blender reads properties from annotations, which are no types.
Preferences = type("EarthshinePreferences", (bpy.types.AddonPreferences,), {
    "bl_idname": __name__,
    "draw": lambda self, context: self.layout.prop(self, "program"),
    "__annotations__": {
        "program": StringProperty(name="Program", subtype="FILE_PATH",
                                  description="The earthshine program, if it is not on the PATH"),
    },
})

Sky = type("EarthshineSky", (bpy.types.PropertyGroup,), {"__annotations__": {
    "site": StringProperty(name="Site", default="Lisbon", description="A town, or latitude, longitude"),
    "time": StringProperty(name="Time", default="2026-06-21 18:00",
                           description="On the site's clock, unless it has an offset"),
    "weather": EnumProperty(name="Weather", items=[(name, name.capitalize(), "") for name in WEATHERS]),
    "heading": FloatProperty(name="Heading of +Y", min=-360, max=360, description="Degrees east of north"),
    "width": IntProperty(name="Width", default=2048, min=64, max=16384, description="Of the sky, in pixels"),
    "step": FloatProperty(name="Seconds a frame", default=60, description="For an animation"),
    "flags": StringProperty(name="More flags", description="As on the command line: --cirrus 0.3"),
    "folder": StringProperty(name="Folder", default="//earthshine", subtype="DIR_PATH",
                             description="For an animation's skies. A still's is packed into the file"),
    "expose": BoolProperty(name="Set the exposure", default=True,
                           description="Sets Colour Management's exposure for a grey card"),
    "remark": StringProperty(),
}})


class LightScene(bpy.types.Operator):
    """Make the world and the lamps"""
    bl_idname = "earthshine.light_scene"
    bl_label = "Light the scene"
    bl_options = {"REGISTER", "UNDO"}
    __annotations__ = {"animate": BoolProperty(options={"SKIP_SAVE"})}

    def execute(self, context: Any) -> set[str]:
        addon = context.preferences.addons.get(__name__)
        program = bpy.path.abspath(addon.preferences.program) if addon else ""
        try:
            remark = light_scene(context, program or "earthshine", self.animate)
        except Refusal as refusal:
            self.report({"ERROR"}, str(refusal))
            return {"CANCELLED"}
        context.scene.earthshine.remark = remark
        if remark:
            self.report({"WARNING"}, remark)
        return {"FINISHED"}


class SkyPanel(bpy.types.Panel):
    bl_idname = "WORLD_PT_earthshine"
    bl_label = "Earthshine"
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "world"

    def draw(self, context: Any) -> None:
        sky = context.scene.earthshine
        self.layout.use_property_split = True
        for name in ("site", "time", "weather", "heading", "width", "flags", "expose"):
            self.layout.prop(sky, name)
        self.layout.operator(LightScene.bl_idname)
        for name in ("step", "folder"):
            self.layout.prop(sky, name)
        self.layout.operator(LightScene.bl_idname, text="Light every frame").animate = True
        if sky.remark:
            self.layout.label(text=sky.remark, icon="INFO")


CLASSES = [Preferences, Sky, LightScene, SkyPanel]


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.earthshine = PointerProperty(type=Sky)


def unregister() -> None:
    del bpy.types.Scene.earthshine
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
