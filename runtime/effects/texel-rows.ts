import { DataTexture, FloatType, RepeatWrapping, RGBAFormat, type Texture } from 'three';
import type { Driver } from '../../core/effects/tuning.ts';

/** Four numbers for each texel. They may lie outside 0 to 1, as the distances of a depth map do. */
function rowTexture(texels: number[]): Texture {
  const width = Math.ceil(texels.length / 4);
  const data = Float32Array.from({ length: 4 * width }, (_, at) => texels.at(at) ?? 1);
  return Object.assign(new DataTexture(data, width, 1, RGBAFormat, FloatType), {
    wrapS: RepeatWrapping,
    needsUpdate: true,
  });
}

/** Numbers that are given for a flat texture are a row of its texels. */
export class TexelRows {
  private readonly made = new Map<string, { key: string; texture: Texture }>();

  /** `names` are the parameters that may be filled so. */
  constructor(private readonly names: string[]) {}

  texturesIn(values: Record<string, Driver> = {}): Record<string, Texture> {
    return Object.fromEntries(
      this.names.flatMap((name) => {
        const texels = Object.hasOwn(values, name) && values[name];
        return Array.isArray(texels) && texels.length > 0 ? [[name, this.textureOf(name, texels)]] : [];
      }),
    );
  }

  dispose(): void {
    for (const { texture } of this.made.values()) texture.dispose();
  }

  private textureOf(name: string, texels: number[]): Texture {
    const [key, old] = [String(texels), this.made.get(name)];
    if (old?.key === key) return old.texture;
    old?.texture.dispose();
    const texture = rowTexture(texels);
    this.made.set(name, { key, texture });
    return texture;
  }
}
