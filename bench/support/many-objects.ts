import { Document, NodeIO } from '@gltf-transform/core';
import { BoxGeometry, CylinderGeometry, SphereGeometry, TorusGeometry, type BufferGeometry } from 'three';
import { primitiveOf } from './primitive.ts';

const MATERIALS = 16;
const SHAPES: (() => BufferGeometry)[] = [
  () => new BoxGeometry(1, 1, 1),
  () => new CylinderGeometry(0.4, 0.5, 1, 12),
  () => new SphereGeometry(0.6, 10, 6),
  () => new TorusGeometry(0.4, 0.2, 6, 10),
];

/** A GLB like a kit-built level: a lattice of small objects, each with a mesh of its own, in 16 materials. */
export function manyObjects(count: number): Promise<Uint8Array> {
  const document = new Document();
  const scene = document.createScene();
  const materials = Array.from({ length: MATERIALS }, (_, at) =>
    document
      .createMaterial(`paint ${at}`)
      .setBaseColorFactor([at / MATERIALS, 0.4, 1 - at / MATERIALS, 1])
      .setMetallicFactor(0),
  );
  const side = Math.ceil(Math.cbrt(count));
  for (let at = 0; at < count; at++) {
    const primitive = primitiveOf(document, SHAPES[at % SHAPES.length]()).setMaterial(materials[(7 * at) % MATERIALS]);
    const [x, y, z] = [1, side, side * side].map((step) => 2 * (Math.floor(at / step) % side));
    scene.addChild(
      document
        .createNode(`part ${at}`)
        .setTranslation([x, y, z])
        .setMesh(document.createMesh().addPrimitive(primitive)),
    );
  }
  return new NodeIO().writeBinary(document);
}
