import { withTangents } from '../geometry/tangents.ts';
import { createMapRef } from '../model/material.ts';
import type { Model } from '../model/model.ts';
import type { Coverage } from './subject.ts';
import { firstUniqueUvSet } from './uv-layout.ts';

/** The model with MikkTSpace tangents along the UV sets that its maps are baked on. An export ships these very ones. */
export async function withBakeTangents(model: Model, coverages: Coverage[]): Promise<Model> {
  const materials = model.materials.map((material, index) => {
    const coverage = coverages.find((each) => (each.material ?? index) === index);
    if (!coverage) return material;
    return { ...material, maps: { normal: createMapRef('', { uv: coverage.uvSet ?? firstUniqueUvSet(model) ?? 0 }) } };
  });
  return { ...(await withTangents({ ...model, materials })), materials: model.materials };
}
