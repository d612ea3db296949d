import { LIMITS, tally } from '../../../limits.ts';
import { getOrInsert, memoize } from '../../../memoize.ts';
import { NO_MATERIAL } from '../../../model/material.ts';
import type { Warn } from '../../../asset/asset.ts';
import { FIRST_LAYER_ONLY } from '../materials/textures.ts';
import type { FbxObject } from '../objects.ts';
import { FbxRecord } from '../record.ts';
import { fields, properties, type Make } from './make.ts';
import { readTextureLayers, valuesByPolygon, type TextureLayer } from './texture-layers.ts';

/** How some polygons look: places among their model's materials and, for each layer, among its textures. */
type Look = [material: number, ...textures: number[]];

interface Painted {
  layers: TextureLayer[];
  looks: Look[];
}

/** A texture on one property of a material. */
interface Coat extends TextureLayer {
  texture: FbxObject;
}

/** Textures belong to polygons, not to materials. Each pairing of the two that is used becomes a material. */
export function moveTexturesToMaterials(models: FbxObject[], make: Make, warn: Warn): void {
  const paintOf = memoize(sortPolygons);
  const materialWith = materialMaker(make);
  const countLooks = tally(LIMITS.objects);
  for (const model of models) {
    const geometry = model.linked('Geometry', 'Mesh').at(0);
    const [materials, textures] = [model.linked('Material'), model.linked('Texture')];
    if (!geometry) continue;
    const { layers, looks } = paintOf(geometry.record);
    if (layers.length === 0) {
      if (textures.length > 0 && materials.every(({ links }) => links.length === 0))
        warn(`the textures of "${model.name}" are left out: the file puts them on none of its faces`);
      continue;
    }

    countLooks(looks.length);
    const others = model.links.splice(0).filter(({ object }) => object.record.name !== 'Material');
    for (const link of others) model.links.push(link);
    for (const [material, ...places] of looks) {
      const coats = new Map<string, Coat>();
      layers.forEach((layer, at) => {
        const [texture, first] = [textures[places[at]] as FbxObject | undefined, coats.get(layer.property)];
        if (texture && !first) coats.set(layer.property, { ...layer, texture });
        else if (texture && texture !== first?.texture) warn(FIRST_LAYER_ONLY);
      });
      model.link(materialWith(materials.at(material) ?? materials.at(0), [...coats.values()]));
    }
  }
}

/** Finds the mesh's looks, and makes its material layer count those. */
function sortPolygons(mesh: FbxRecord): Painted {
  const layers = readTextureLayers(mesh);
  if (layers.length === 0) return { layers, looks: [] };
  const materialOf = valuesByPolygon(mesh.first('LayerElementMaterial'), 'Materials');
  const looks: Look[] = [];
  const numbers = new Map<string, number>();
  const length = mesh
    .listOf('PolygonVertexIndex')
    .filter((vertex, at, all) => vertex < 0 || at === all.length - 1).length;
  const lookOfPolygon = Int32Array.from({ length }, (_, polygon) => {
    const look: Look = [Math.max(0, materialOf(polygon)), ...layers.map(({ textureOf }) => textureOf(polygon))];
    return getOrInsert(numbers, look.join(), () => looks.push(look) - 1);
  });
  const layer = fields({ MappingInformationType: 'ByPolygon', Materials: lookOfPolygon });
  mesh.children.unshift(new FbxRecord('LayerElementMaterial', [], layer));
  return { layers, looks };
}

/** Models share what it makes. The first use of a material keeps its name, and later ones add their textures'. */
function materialMaker(make: Make): (base: FbxObject | undefined, coats: Coat[]) => FbxObject {
  const copy = (source: FbxObject, name: string, changes: Record<string, string> = {}): FbxObject => {
    const { record, subtype, links } = source;
    const made = make(record.name, name, subtype, [properties(changes, record), ...record.children]);
    for (const { object, property } of links) made.link(object, property);
    return made;
  };
  const plain = make('Material', NO_MATERIAL);
  const usesOf = memoize((_base: FbxObject) => new Map<string, FbxObject>());
  return (base = plain, coats) => {
    const uses = usesOf(base);
    const key = JSON.stringify(coats.map(({ property, texture, uvSet }) => [property, texture.name, uvSet]));
    return getOrInsert(uses, key, () => {
      const textureNames = coats.map(({ texture }) => texture.name).join(' ');
      const ownName = uses.size === 0 ? base.name : `${base.name} ${textureNames || 'untextured'}`;
      const material = copy(base, base === plain ? textureNames || NO_MATERIAL : ownName);
      for (const { property, texture, uvSet } of coats)
        material.link(uvSet === undefined ? texture : copy(texture, texture.name, { UVSet: uvSet }), property);
      return material;
    });
  };
}
