// Writes small glTF scenes whose meshes may be shared.
import { Document, NodeIO, type Material, type Mesh, type Node } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRMaterialsUnlit } from '@gltf-transform/extensions';

type Lists = Record<string, ArrayLike<number>>;

export class TestScene {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly scene = this.document.createScene();

  accessor(values: ArrayLike<number>, size: number, Kind: typeof Float32Array | typeof Uint16Array = Float32Array) {
    const type = size === 1 ? 'SCALAR' : (`VEC${size}` as 'VEC3');
    return this.document.createAccessor('', this.buffer).setType(type).setArray(new Kind(values));
  }

  /** It shows this linear colour whatever the light. */
  unlit(...colour: [number, number, number, number]) {
    const material = this.document.createMaterial().setBaseColorFactor(colour);
    const extension = this.document.createExtension(KHRMaterialsUnlit);
    return material.setExtension('KHR_materials_unlit', extension.createUnlit());
  }

  /** Mode 0 is points, 1 lines and 4 triangles. */
  mesh(lists: Lists, material: Material | null = null, mode: 0 | 1 | 4 = 4) {
    const primitive = this.document.createPrimitive().setMode(mode).setMaterial(material);
    for (const [name, values] of Object.entries(lists)) {
      const size = (3 * values.length) / lists.POSITION.length;
      primitive.setAttribute(name, this.accessor(values, size, name === 'JOINTS_0' ? Uint16Array : Float32Array));
    }
    return this.document.createMesh().addPrimitive(primitive);
  }

  add(name: string, mesh: Mesh | null, x = 0, y = 0, z = 0) {
    const node = this.document.createNode(name).setMesh(mesh).setTranslation([x, y, z]);
    this.scene.addChild(node);
    return node;
  }

  /** From the first value to the second, in two seconds of the one clip. */
  animate(node: Node, path: 'translation' | 'scale' | 'weights', values: number[]) {
    const { document } = this;
    const sampler = document
      .createAnimationSampler()
      .setInput(this.accessor([0, 2], 1))
      .setOutput(this.accessor(values, path === 'weights' ? 1 : 3));
    const channel = document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
    (document.getRoot().listAnimations()[0] ?? document.createAnimation()).addSampler(sampler).addChannel(channel);
  }

  write() {
    return new NodeIO().registerExtensions(ALL_EXTENSIONS).writeBinary(this.document);
  }
}
