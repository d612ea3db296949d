import type { AssetMesh, Surface } from '../../asset/asset.ts';
import { getOrInsert, memoize } from '../../memoize.ts';
import { createMaterial, NO_MATERIAL, type MapRef, type Material } from '../../model/material.ts';
import { showVertexColours, type ReadContext } from '../reader.ts';
import { withStoredTangents } from '../stored-tangents.ts';
import type { VertexColours } from '../vertex-colours.ts';
import { byId, type Element } from './element.ts';
import type { Shape } from './library.ts';
import type { UnboundMaterial } from './materials.ts';
import type { UnboundSurface } from './surfaces.ts';

/** Gives shapes the materials that their instances name. Instances that name the same ones get the very same mesh. */
export class Meshes {
  readonly materials: Material[];
  private readonly texcoords: UnboundMaterial['texcoords'][];
  private readonly materialNumbers: Map<string, number>;
  /** The number that the file gave each map's set, when its material was first shown. */
  private readonly firstSets = new Map<MapRef, number>();
  private readonly known = memoize((_shape: Shape) => new Map<string, AssetMesh>());

  constructor(
    materials: Map<string, UnboundMaterial>,
    private readonly context: Pick<ReadContext, 'warn' | 'skipsTangents'>,
  ) {
    this.materials = [...[...materials.values()].map(({ material }) => material), createMaterial(NO_MATERIAL)];
    this.texcoords = [...materials.values()].map(({ texcoords }) => texcoords);
    this.materialNumbers = new Map([...materials.keys()].map((id, number) => [id, number]));
  }

  bind(shape: Shape, instance: Element): AssetMesh {
    const bindings = byId(instance.all('instance_material'), 'symbol');
    const materialOf = ({ symbol, colours, alphas }: VertexColours & { symbol: string }): number => {
      const number = this.materialNumbers.get(bindings.get(symbol)?.reference('target') ?? symbol);
      const material = this.materials[number ?? this.materials.length - 1];
      if (colours) showVertexColours(material, alphas);
      material.twoSided ||= shape.isTwoSided;
      return number ?? this.materials.length - 1;
    };
    const surfaces = shape.surfaces.map((surface) =>
      this.withMaterial(surface, materialOf(surface), bindings.get(surface.symbol)),
    );
    const loose = shape.loose.map(({ symbol, ...part }) => ({ ...part, material: materialOf({ symbol, ...part }) }));
    const key = JSON.stringify([
      surfaces.map(({ material, uvSets }, at) => [
        material,
        uvSets.map((uvs) => shape.surfaces[at].uvSets.indexOf(uvs)),
      ]),
      loose.map(({ material }) => material),
    ]);
    return getOrInsert(this.known(shape), key, () => ({
      ...shape.details,
      surfaces: surfaces.map((surface, at) => this.withTangents(surface, shape.surfaces[at])),
      loose,
      origin: shape.origin,
    }));
  }

  private withTangents(surface: Surface, { uvSets, tangentsOf }: UnboundSurface): Surface {
    const { skipsTangents, warn } = this.context;
    if (!tangentsOf || skipsTangents) return surface;
    const storedOf = (set: number): Float32Array | undefined =>
      surface.uvSets[set] && tangentsOf(uvSets.indexOf(surface.uvSets[set]));
    return withStoredTangents(surface, this.materials[surface.material], storedOf, warn);
  }

  private withMaterial(
    { tangentsOf: _, ...surface }: UnboundSurface,
    material: number,
    binding: Element | undefined,
  ): Surface {
    const inputs = byId(binding?.all('bind_vertex_input') ?? [], 'semantic');
    const uvSets = [...surface.uvSets];
    // The first surface to show a map decides the place of its set, and later ones put theirs there.
    for (const [map, texcoord] of this.texcoords.at(material) ?? []) {
      const set = Number(inputs.get(texcoord)?.attribute('input_set') ?? this.firstSets.get(map) ?? 0);
      const own = Math.max(0, surface.uvSetNumbers.indexOf(set));
      if (!this.firstSets.has(map)) {
        this.firstSets.set(map, set);
        map.uv = own;
      } else if (surface.uvSets[own]) uvSets[map.uv] = surface.uvSets[own];
    }
    return { ...surface, uvSets, material };
  }
}
