import { Document, NodeIO } from '@gltf-transform/core';
import { KHRMaterialsClearcoat, KHRMaterialsTransmission } from '@gltf-transform/extensions';
import { BoxGeometry, CylinderGeometry, SphereGeometry, TorusGeometry, type BufferGeometry } from 'three';
import { primitiveOf } from './primitive.ts';

const MATERIALS = 16;
const SHAPES: (() => BufferGeometry)[] = [
  () => new BoxGeometry(1, 1, 1),
  () => new CylinderGeometry(0.4, 0.5, 1, 12),
  () => new SphereGeometry(0.6, 10, 6),
  () => new TorusGeometry(0.4, 0.2, 6, 10),
];

/** What a quarter of the materials have beside their colour. */
export type Finish = 'plain' | 'clear coat' | 'glass';

/** A GLB like a kit-built level: a lattice of small objects, each with a mesh of its own, in 16 materials. */
export function manyObjects(count: number, finish: Finish = 'plain'): Promise<Uint8Array> {
  const document = new Document();
  const scene = document.createScene();
  const materials = Array.from({ length: MATERIALS }, (_, at) =>
    document
      .createMaterial(`paint ${at}`)
      .setBaseColorFactor([at / MATERIALS, 0.4, 1 - at / MATERIALS, 1])
      .setMetallicFactor(0),
  );
  for (const material of finish === 'plain' ? [] : materials.slice(0, MATERIALS / 4)) {
    const layer =
      finish === 'glass'
        ? document.createExtension(KHRMaterialsTransmission).createTransmission().setTransmissionFactor(1)
        : document.createExtension(KHRMaterialsClearcoat).createClearcoat().setClearcoatFactor(1);
    material.setExtension(layer.extensionName, layer);
  }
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
  return new NodeIO().registerExtensions([KHRMaterialsClearcoat, KHRMaterialsTransmission]).writeBinary(document);
}
