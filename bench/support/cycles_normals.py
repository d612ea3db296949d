# blender -b --factory-startup -P cycles_normals.py -- LOW.obj HIGH.obj SIZE REACH OUT.png
import sys

import bpy

low_path, high_path, size, reach, out = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)


def load(path):
    bpy.ops.wm.obj_import(filepath=path)
    return bpy.context.selected_objects[0]


high, low = load(high_path), load(low_path)
image = bpy.data.images.new("normal", int(size), int(size), is_data=True)
material = bpy.data.materials.new("baked")
material.use_nodes = True
node = material.node_tree.nodes.new("ShaderNodeTexImage")
node.image = image
material.node_tree.nodes.active = node
low.data.materials.clear()
low.data.materials.append(material)

bpy.context.scene.render.engine = "CYCLES"
bpy.context.scene.cycles.samples = 1
bpy.context.scene.cycles.use_denoising = False
high.select_set(True)
bpy.context.view_layer.objects.active = low
bpy.ops.object.bake(
    type="NORMAL",
    use_selected_to_active=True,
    cage_extrusion=float(reach),
    max_ray_distance=2 * float(reach),
    margin=16,
)
image.filepath_raw = out
image.file_format = "PNG"
image.save()
