import { randomBytes } from 'node:crypto';
import { Document, NodeIO } from '@gltf-transform/core';
import sharp from 'sharp';
import { TorusKnotGeometry } from 'three';
import { primitiveOf } from './primitive.ts';

/** Each mesh takes this much, and so does each image. */
const MEGABYTES_EACH = 0.5;

/** A glTF with a buffer and PNG files beside it, like a level: `meshes` objects, and `images` materials with a map. */
export async function writeLargeGltf(path: string, megabytes: { meshes: number; images: number }): Promise<void> {
  const document = new Document();
  const scene = document.createScene();

  const materials = [document.createMaterial('plain')];
  for (let at = 0; at < megabytes.images / MEGABYTES_EACH; at++) {
    const raw = { width: 408, height: 408, channels: 3 } as const;
    const png = await sharp(randomBytes(3 * raw.width * raw.height), { raw })
      .png()
      .toBuffer();
    const texture = document.createTexture(`map ${at}`).setMimeType('image/png').setImage(png);
    materials[at] = document.createMaterial(`paint ${at}`).setBaseColorTexture(texture);
  }
  for (let at = 0; at < megabytes.meshes / MEGABYTES_EACH; at++) {
    const knot = new TorusKnotGeometry(1, 0.2 + at / 1000, 350, 32);
    const primitive = primitiveOf(document, knot, { withUvs: true }).setMaterial(materials[at % materials.length]);
    const mesh = document.createMesh().addPrimitive(primitive);
    scene.addChild(
      document
        .createNode(`knot ${at}`)
        .setTranslation([4 * at, 0, 0])
        .setMesh(mesh),
    );
  }
  await new NodeIO().write(path, document);
}
