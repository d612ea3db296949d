import { Document, NodeIO } from '@gltf-transform/core';
import { TorusGeometry } from 'three';
import { primitiveOf } from './primitive.ts';

/** A GLB like a scattered field: nodes that share one mesh of 1,000 triangles, each turned and sized in its own way. */
export function manyInstances(count: number): Promise<Uint8Array> {
  const document = new Document();
  const scene = document.createScene();
  const paint = document.createMaterial('paint').setBaseColorFactor([0.8, 0.4, 0.1, 1]).setMetallicFactor(0);
  const ring = primitiveOf(document, new TorusGeometry(0.5, 0.2, 20, 25)).setMaterial(paint);
  const mesh = document.createMesh('ring').addPrimitive(ring);
  const side = Math.ceil(Math.sqrt(count));
  for (let at = 0; at < count; at++) {
    const size = 0.6 + 0.1 * (at % 7);
    scene.addChild(
      document
        .createNode(`ring ${at}`)
        .setTranslation([2 * (at % side), 0, 2 * Math.floor(at / side)])
        .setRotation([0, Math.sin(at), 0, Math.cos(at)])
        .setScale([size, size, size])
        .setMesh(mesh),
    );
  }
  return new NodeIO().writeBinary(document);
}
