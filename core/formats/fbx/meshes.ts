import type { AssetMesh, Surface } from '../../asset/asset.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import type { MeshDetails } from '../../model/details.ts';
import type { LoosePart } from '../../model/model.ts';
import { showVertexColours } from '../reader.ts';
import { withStoredTangents } from '../stored-tangents.ts';
import { extrasOf } from './extras.ts';
import { readGeometry, type GeometryContext } from './geometry.ts';
import type { Materials } from './materials/read-materials.ts';
import { morphNamesOf, targetsOf } from './morphs.ts';
import type { FbxObject } from './objects.ts';

/** Gives undefined where there is nothing to draw. */
export type MeshReader = (model: FbxObject, geometry: FbxObject) => AssetMesh | undefined;

export function geometryOf(model: FbxObject): FbxObject | undefined {
  return model.linked('Geometry', 'Mesh').at(0) ?? model.linked('Geometry').at(0);
}

/** Models with the same geometry and materials get the same mesh. With other materials, they share its arrays. */
export async function meshReader(
  geometries: FbxObject[],
  materials: Materials,
  context: GeometryContext,
): Promise<MeshReader> {
  const hasCurves = geometries.some(({ subtype }) => subtype !== 'Mesh' && subtype !== 'Shape');
  const readCurved = hasCurves ? (await import('./curved.ts')).curvedReader(context) : undefined;
  const isRigged = geometries.some((geometry) => geometry.linked('Deformer', 'Skin').length > 0);
  const known = memoize((geometry: FbxObject) => ({
    read: geometry.subtype === 'Mesh' ? readGeometry(geometry, context) : readCurved?.(geometry),
    meshes: new Map<string, AssetMesh>(),
  }));
  return (model, geometry) => {
    if (isRigged && /^(Line|NurbsCurve)$/.test(geometry.subtype)) {
      context.warn('the curves beside a skinned mesh are left out, as the controls of its rig');
      return undefined;
    }
    const { read, meshes } = known(geometry);
    if (!read) {
      context.warn('trimmed NURBS, patches and subdivision surfaces are left out: convert them to polygons');
      return undefined;
    }
    const own = model.linked('Material');
    const withMaterial = <Part extends Surface | LoosePart>(part: Part): Part => {
      const material = materials.numberOf(own[part.material] ?? own[0], read.uvNames);
      if (part.colours) showVertexColours(materials.list[material], part.alphas);
      return { ...part, material };
    };
    const withTangents = (surface: Surface): Surface =>
      withStoredTangents(surface, materials.list[surface.material], (set) => read.tangentsOf?.(set), context.warn);
    const [surfaces, loose] = [read.surfaces.map(withMaterial), read.loose?.map(withMaterial)];
    const key = [...surfaces, ...(loose ?? [])].map(({ material }) => material).join();
    return getOrInsert(meshes, key, () => ({
      ...detailsOf(geometry),
      origin: read.origin,
      surfaces: surfaces.map(withTangents),
      loose,
    }));
  };
}

function detailsOf(geometry: FbxObject): MeshDetails {
  const targets = targetsOf(geometry);
  // glTF has no place for the custom properties of a morph, so they go in its mesh's, beside its name.
  const targetExtras = targets.map(({ channel }) => extrasOf(channel) ?? null);
  const extras = extrasOf(geometry);
  return {
    name: geometry.name,
    extras: targetExtras.some(Boolean) ? { ...extras, targetExtras } : extras,
    morphNames: morphNamesOf(targets),
  };
}
