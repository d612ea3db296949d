# blender -b --factory-startup -P blender_simplify.py -- HIGH.ply TRIANGLES SIZE SAMPLES OUT.glb
import math
import sys

import bpy

path, triangles, size, samples, out = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene

(bpy.ops.wm.ply_import if "ply_import" in dir(bpy.ops.wm) else bpy.ops.import_mesh.ply)(filepath=path)
high = bpy.context.selected_objects[0]
high.data.polygons.foreach_set("use_smooth", [True] * len(high.data.polygons))
diagonal = high.dimensions.length

low = high.copy()
low.data = high.data.copy()
scene.collection.objects.link(low)
high.select_set(False)
low.select_set(True)
bpy.context.view_layer.objects.active = low
low.modifiers.new("decimate", "DECIMATE").ratio = int(triangles) / len(high.data.polygons)
bpy.ops.object.modifier_apply(modifier="decimate")
bpy.ops.object.mode_set(mode="EDIT")
bpy.ops.mesh.select_all(action="SELECT")
bpy.ops.uv.smart_project(angle_limit=math.radians(66), island_margin=0.003)
bpy.ops.object.mode_set(mode="OBJECT")
low.visible_diffuse = low.visible_shadow = False


def material_of(target):
    material = bpy.data.materials.new(target.name)
    material.use_nodes = True
    target.data.materials.append(material)
    return material.node_tree


paint = material_of(high)
colours = paint.nodes.new("ShaderNodeVertexColor")
colours.layer_name = high.data.color_attributes[0].name
paint.links.new(colours.outputs["Color"], paint.nodes["Principled BSDF"].inputs["Base Color"])

scene.render.engine = "CYCLES"
scene.cycles.use_denoising = False
scene.world = bpy.data.worlds.new("world")
scene.world.light_settings.distance = 0.1 * diagonal
high.select_set(True)
tree = material_of(low)
for kind, count, passes in (("NORMAL", 1, set()), ("DIFFUSE", 1, {"COLOR"}), ("AO", int(samples), set())):
    node = tree.nodes.active = tree.nodes.new("ShaderNodeTexImage")
    node.image = bpy.data.images.new(kind, int(size), int(size), is_data=kind != "DIFFUSE")
    scene.cycles.samples = count
    bpy.ops.object.bake(
        type=kind,
        pass_filter=passes,
        use_selected_to_active=True,
        cage_extrusion=0.01 * diagonal,
        max_ray_distance=0.02 * diagonal,
        margin=16,
    )
    node.image.filepath_raw = f"{out}.{kind}.png"
    node.image.file_format = "PNG"
    node.image.save()

high.select_set(False)
bpy.ops.export_scene.gltf(filepath=out, use_selection=True)
