"""Run inside Blender: installs the add-on, lights a grey card, and prints what Cycles makes of it."""
import json
import sys

import bpy

archive, program, folder, fields = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.preferences.addon_install(filepath=archive)
bpy.ops.preferences.addon_enable(module="earthshine_sky")
bpy.context.preferences.addons["earthshine_sky"].preferences.program = program
scene = bpy.context.scene
for name in ("Cube", "Light"):
    bpy.data.objects.remove(bpy.data.objects[name])

bpy.ops.mesh.primitive_plane_add(size=10)
grey = bpy.data.materials.new("Grey")
grey.use_nodes = True
matte = grey.node_tree.nodes.new("ShaderNodeBsdfDiffuse")
matte.inputs["Color"].default_value = (0.18, 0.18, 0.18, 1)
grey.node_tree.links.new(matte.outputs[0], grey.node_tree.nodes["Material Output"].inputs[0])
bpy.context.object.data.materials.append(grey)
scene.camera.location, scene.camera.rotation_euler = (0, 0, 2), (0, 0, 0)
scene.render.engine = "CYCLES"
scene.cycles.samples, scene.cycles.use_denoising = 64, False
scene.render.resolution_x = scene.render.resolution_y = 16
scene.render.image_settings.file_format = "OPEN_EXR"

fields = json.loads(fields)
scene.frame_start, scene.frame_end = 5, 4 + fields.pop("frames")
for key, value in dict(fields, folder=folder, width=512).items():
    setattr(scene.earthshine, key, value)
bpy.ops.earthshine.light_scene(animate=scene.frame_end > scene.frame_start)
scene.frame_set(scene.frame_end)
scene.render.filepath = f"{folder}/card.exr"
bpy.ops.render.render(write_still=True)
pixels = bpy.data.images.load(scene.render.filepath).pixels[:]
print("RESULT", json.dumps({"rgb": [sum(pixels[channel::4]) / 256 for channel in range(3)],
                            "sun": list(scene.objects["Earthshine Sun"].matrix_world.col[2][:3]),
                            "remark": scene.earthshine.remark}))
