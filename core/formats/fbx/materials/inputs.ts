import { getOrInsert } from '../../../memoize.ts';
import { FIRST_VALUE, type FbxObject } from '../objects.ts';

/** `Maya|TEX_color_map` is `color`, and both `3dsMax|main|base_color_map` and `Maya|baseColor` are `basecolor`. */
function plainName(property: string): string {
  const name = property.slice(property.lastIndexOf('|') + 1).toLowerCase();
  return name.replace(/^tex(map_?|_)|_?(tex)?map$/g, '').replaceAll('_', '');
}

export const METALNESS = ['metalness', 'metallic', 'basemetalness'];

interface TextureLink {
  /** The last part of the property's name, as it is written. */
  label: string;
  texture: FbxObject;
  /** Whether it is on a property of Maya's or Max's own shader, and not on Lambert's or Phong's. */
  isShaders: boolean;
}

/** The inputs of a Maya or Max shader, and any material's textures, under names that the shaders share. */
export class Inputs {
  readonly textures = new Map<string, TextureLink[]>();
  /** Max repeats a map on Phong's property even when it is switched off. */
  readonly switchedOff = new Set<FbxObject>();
  private readonly values = new Map<string, number[]>();

  constructor(source: FbxObject) {
    for (const [name, { values }] of source.properties) {
      const isValue = name.includes('|') && values.length > FIRST_VALUE && !/(?<!use_\w+)map$/i.test(name);
      if (isValue) this.values.set(plainName(name), values.slice(FIRST_VALUE).map(Number));
    }
    for (const { object: texture, property } of source.links) {
      if (!property || !texture.record.name.endsWith('Texture')) continue;
      const [name, label] = [plainName(property), property.slice(property.lastIndexOf('|') + 1)];
      const isOn = source.number(`${property}_on`, 1) !== 0 && this.number([`use${name}`], 1) !== 0;
      const links = getOrInsert(this.textures, name, () => []);
      if (isOn) links.push({ label, texture, isShaders: property.includes('|') });
      else this.switchedOff.add(texture);
    }
  }

  get isPhysical(): boolean {
    return this.has('basecolor', 'usecolor', ...METALNESS, 'specularroughness');
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.values.has(name));
  }

  /** The first of these that the shader has. */
  number(names: string[], usual: number): number {
    const value = this.listOf(names)?.[0];
    return value !== undefined && Number.isFinite(value) ? value : usual;
  }

  /** A single number is a grey. */
  colour(names: string[], usual: number): number[] {
    const list = this.listOf(names) ?? [];
    return [0, 1, 2].map((at) => list[list.length < 3 ? 0 : at]).map((value) => (value >= 0 ? value : usual));
  }

  alpha(colour: string): number {
    return this.values.get(colour)?.at(3) ?? 1;
  }

  pair(name: string, usual: number): number[] {
    return [0, 1].map((at) => this.values.get(name)?.at(at) ?? usual);
  }

  private listOf(names: string[]): number[] | undefined {
    return names.map((name) => this.values.get(name)).find(Boolean);
  }
}
