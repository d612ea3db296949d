import { Group, type Material, type ShaderMaterial } from 'three';
import { getOrInsert } from '../../core/memoize.ts';
import type { LoadedMaterial } from '../../core/protocol.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import {
  casterLookOf,
  casterUvOf,
  createCasterMaterial,
  keyOfCaster,
  type CasterPass,
} from '../../runtime/shadows/caster-material.ts';
import type { MaterialSources } from '../../runtime/ship/ship-material.ts';

/** Only the cameras of the sun and the ground see it. */
export const CASTER_LAYER = 1;

/** A model's triangles once more, for its shadows. They are apart from those on show, which an effect may hide. */
export class Casters extends Group {
  /** Changes when the materials cast another shadow, which most saves of a map do not. */
  key = '';
  private materials = new Map<string, ShaderMaterial>();
  private readonly copies: ReturnType<ModelView['copyTriangles']>;

  constructor(private readonly view: ModelView) {
    super();
    this.copies = view.copyTriangles();
    for (const { mesh } of this.copies) {
      mesh.layers.set(CASTER_LAYER);
      // The shadow map is only depth.
      mesh.onBeforeShadow = () => (mesh.material[0].colorWrite = false);
      mesh.onAfterShadow = () => (mesh.material[0].colorWrite = true);
      this.add(Object.assign(mesh, { castShadow: true }));
    }
    view.add(this);
  }

  buildMaterials(materials: LoadedMaterial[], sources: MaterialSources, pass: CasterPass): void {
    const before = this.materials;
    this.materials = new Map();
    const keys = this.copies.map(({ mesh, material, drawing }) => {
      const look = casterLookOf(materials[material], drawing, sources);
      const key = keyOfCaster(look);
      const caster = getOrInsert(this.materials, key, () => before.get(key) ?? createCasterMaterial(look, pass));
      Object.assign(mesh, { material: [caster], customDepthMaterial: caster });
      for (const { uv } of look.holes?.readings ?? [])
        mesh.geometry.setAttribute(casterUvOf(uv), this.view.vertices.uvsOf(uv));
      return key;
    });
    this.key = keys.join();
    for (const [key, material] of before) if (!this.materials.has(key)) sources.programs.retire([material]);
  }

  retire(): Material[] {
    this.removeFromParent();
    return [...this.materials.values()];
  }
}
