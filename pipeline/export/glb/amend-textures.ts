import type { GLTF } from '@gltf-transform/core';
import type { Gltf } from '../../../core/formats/gltf/gltf.ts';
import type { Layout } from '../../../core/images/align.ts';
import { getOrInsert } from '../../../core/memoize.ts';
import { samplerOf, stepsOf } from './sampling.ts';

/** Makes the textures for new images of a glTF, each once. */
export class NewTextures {
  private readonly numbers = new Map<string, number>();

  constructor(private readonly gltf: Gltf) {}

  /** How a material reads an image: just as it reads `like`, or else as `layout` says. */
  infoOf(image: number, layout: Layout, like?: GLTF.ITextureInfo): GLTF.ITextureInfo {
    const { gltf } = this;
    const sampler = like ? gltf.json.textures?.[like.index].sampler : this.samplerFor(layout);
    const index = getOrInsert(this.numbers, `${image} ${sampler}`, () => gltf.addTexture({ source: image, sampler }));
    if (like) return { ...structuredClone(like), index };
    const info = { index, texCoord: layout.uv || undefined };
    if (layout.transform.join() === '1,0,0,0,1,0') return info;
    gltf.declare('KHR_texture_transform');
    return { ...info, extensions: { KHR_texture_transform: stepsOf(layout.transform) } };
  }

  private samplerFor(layout: Layout): number {
    const [samplers, wanted] = [(this.gltf.json.samplers ??= []), samplerOf(layout)];
    const known = samplers.findIndex((sampler) => JSON.stringify(sampler) === JSON.stringify(wanted));
    return known >= 0 ? known : samplers.push(wanted) - 1;
  }
}
