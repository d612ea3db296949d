import { Texture, type IUniform, type Material } from 'three';

/** The programs that have gone unused for longest give way. */
const MOST_KEPT = 96;
/** What three.js tells a material of its program, but which makes no other program. */
const UNSHARED = new Set(['uniforms', 'vertexShader', 'fragmentShader', 'shaderName']);

/**
 * three.js frees a program with its last material, and the next model will want it again. So a material that uses each
 * is kept, without its textures.
 */
export class KeptPrograms {
  private readonly holders = new Map<string, Material>();
  private readonly uniforms = new WeakMap<Material, Set<Record<string, IUniform>>>();
  private readonly retired: Material[] = [];
  private readonly released = new Set<Material>();

  watch(material: Material): void {
    const edit = material.onBeforeCompile.bind(material);
    const key = material.customProgramCacheKey();
    const uniforms = new Set<Record<string, IUniform>>();
    this.uniforms.set(material, uniforms);
    material.customProgramCacheKey = () => key;
    material.onBeforeCompile = (shader, renderer) => {
      edit(shader, renderer);
      uniforms.add(shader.uniforms);
      const variant = JSON.stringify([key, Object.entries(shader).filter(([name]) => !UNSHARED.has(name))]);
      this.holders.delete(variant);
      this.holders.set(variant, material);
      if (this.holders.size > MOST_KEPT) this.holders.delete(this.holders.keys().next().value ?? '');
    };
  }

  /** Takes materials of any kind that are no longer drawn. */
  retire(materials: Material[]): void {
    this.retired.push(...materials);
  }

  /** After each frame. Any sooner, a program would be freed with its last material and compiled again. */
  sweep(): void {
    const materials = this.retired.splice(0);
    if (materials.length === 0) return;
    const held = new Set(this.holders.values());
    for (const material of materials) {
      this.released.add(material);
      if (held.has(material)) this.strip(material);
    }
    for (const material of this.released) {
      if (held.has(material)) continue;
      material.dispose();
      this.released.delete(material);
    }
  }

  /** For when the context was lost, and the programs with it. */
  forget(): void {
    this.holders.clear();
  }

  private strip(material: Material): void {
    const isMap = (value: unknown): boolean => [value].flat().some((each) => each instanceof Texture);
    for (const [name, value] of Object.entries(material)) if (isMap(value)) Object.assign(material, { [name]: null });
    for (const uniforms of this.uniforms.get(material) ?? [])
      for (const [name, { value }] of Object.entries(uniforms)) if (isMap(value)) uniforms[name] = { value: null };
  }
}
