import { saturate } from '../../arithmetic.ts';
import { getOrInsert } from '../../memoize.ts';
import {
  createMapRef,
  createMaterial,
  NO_MATERIAL,
  type Material,
  type Rgb,
  type Slot,
  type UvTransform,
} from '../../model/material.ts';
import { maxUvTransform, USUAL_BUMP_AMOUNT } from '../max.ts';
import { ambientSlot, isPlaceholderPath, showVertexColours } from '../reader.ts';
import type { WarnAt } from './ase-scanner.ts';
import type { Entry } from './entries.ts';

/** The first one present fills the slot. */
const SLOT_OF_MAP: [keyword: string, slot: (path: string) => Slot | undefined][] = [
  ['MAP_DIFFUSE', () => 'diffuse'],
  ['MAP_BUMP', () => 'normal'],
  ['MAP_SPECULAR', () => 'specular'],
  ['MAP_SHINESTRENGTH', () => 'specular'],
  ['MAP_SHINE', () => 'specular'],
  ['MAP_SELFILLUM', () => 'emissive'],
  ['MAP_OPACITY', () => 'opacity'],
  ['MAP_AMBIENT', ambientSlot],
];

/** Gives the index in the model's materials for a face's MTLID. */
export type MaterialPicker = (materialId: number) => number;

/** Flattens the material list: a Multi/Sub-Object material is replaced by its sub-materials. */
export class AseMaterials {
  readonly list: Material[] = [];
  private readonly pickers: Map<number, MaterialPicker>;
  private readonly plain = new Map<string, number>();

  constructor(
    root: Entry,
    private readonly noteMap: (asked: string, bitmap: Entry) => void,
    private readonly warn: WarnAt,
  ) {
    this.pickers = this.readNumbered(root.all('MATERIAL_LIST').flatMap((list) => list.all('MATERIAL')));
  }

  /** `anyReference` says whether any object in the file has a MATERIAL_REF. */
  pickerFor(object: Entry, anyReference: boolean, isPainted: boolean): MaterialPicker {
    const pick = this.assignedTo(object, anyReference, isPainted);
    return (id) => {
      const index = pick(id);
      // A name that is a path stands for a diffuse map.
      if (isPainted && !/[\\/]/.test(this.list[index].name)) showVertexColours(this.list[index]);
      return index;
    };
  }

  /** What an object with no material is drawn in. */
  wireMaterial(object: Entry): number {
    return this.plainMaterial(object.numbers('WIREFRAME_COLOR', 3) as Rgb | undefined);
  }

  private assignedTo(object: Entry, anyReference: boolean, isPainted: boolean): MaterialPicker {
    const reference = object.number('MATERIAL_REF');
    // Doom 3's tools take material 0 when a file has materials and assigns none. Max means "no material".
    const picker = this.pickers.get(reference ?? (anyReference ? -1 : 0));
    if (picker) return picker;
    if (reference !== undefined && this.pickers.size > 0) {
      const message = `material ${reference} is out of range: the list has ${this.pickers.size}`;
      throw (object.child('MATERIAL_REF') ?? object).error(message);
    }
    return () => (isPainted ? this.plainMaterial([1, 1, 1]) : this.wireMaterial(object));
  }

  private readNumbered(entries: Entry[]): Map<number, MaterialPicker> {
    const numbers = entries.map((entry) => Number(entry.values[0]));
    const usable =
      numbers.every((number) => Number.isInteger(number) && number >= 0) && new Set(numbers).size === numbers.length;
    return new Map(entries.map((entry, index) => [usable ? numbers[index] : index, this.read(entry)]));
  }

  private read(entry: Entry): MaterialPicker {
    const subMaterials = this.readNumbered(entry.all('SUBMATERIAL'));
    if (subMaterials.size === 0) {
      const index = this.list.push(this.describe(entry)) - 1;
      return () => index;
    }
    // A shell holds the original material and a baked one, and Max renders the first.
    if (entry.text('MATERIAL_CLASS')?.toLowerCase() === 'shell material') return [...subMaterials.values()][0];
    // Max leaves empty slots out of the file, but they still count.
    const count = [...subMaterials.keys()].reduce((most, number) => Math.max(most, number)) + 1;
    return (id) => subMaterials.get(((id % count) + count) % count)?.(id) ?? this.plainMaterial();
  }

  private plainMaterial(colour?: Rgb): number {
    const add = (): number => this.list.push(createMaterial(NO_MATERIAL, colour && { diffuse: colour })) - 1;
    return getOrInsert(this.plain, String(colour), add);
  }

  private describe(entry: Entry): Material {
    const material = createMaterial(entry.text('MATERIAL_NAME') ?? '');
    material.diffuse = (entry.numbers('MATERIAL_DIFFUSE', 3) as Rgb | undefined) ?? material.diffuse;
    material.specular = (entry.numbers('MATERIAL_SPECULAR', 3) as Rgb | undefined) ?? material.specular;
    material.shine = entry.number('MATERIAL_SHINE') ?? material.shine;
    material.selfIllumination = saturate(entry.number('MATERIAL_SELFILLUM') ?? 0);
    material.twoSided = entry.child('MATERIAL_TWOSIDED') !== undefined;
    const leaveOut = (what: string, { offset }: Entry): void =>
      this.warn(`material "${material.name}": ${what} is left out`, offset);

    for (const [keyword, slotOf] of SLOT_OF_MAP) {
      const outer = entry.child(keyword);
      const map = outer && firstBitmapMap(outer);
      const bitmap = map?.child('BITMAP');
      if (!outer || !map || !bitmap) continue;
      const path = bitmap.values.join(' ');
      const slot = slotOf(path);
      if (!slot || material.maps[slot]) continue;
      const bumpScale = slot === 'normal' ? (outer.number('MAP_AMOUNT') ?? USUAL_BUMP_AMOUNT) / USUAL_BUMP_AMOUNT : 1;
      material.maps[slot] = createMapRef(path, { transform: uvTransform(map), bumpScale });
      if (map.child('BITMAP_INVERT') && slot === 'opacity') material.maps[slot].isInverted = true;
      else if (map.child('BITMAP_INVERT')) leaveOut(`the inversion of "${path}"`, bitmap);
      this.noteMap(path, bitmap);
    }
    const used = new Set(Object.values(material.maps).map(({ asked }) => asked));
    for (const map of mapsIn(entry)) {
      const [path = '', kind = 'Bitmap'] = [map.text('BITMAP'), map.text('MAP_CLASS')];
      if (!isPlaceholderPath(path)) {
        if (!used.has(path)) leaveOut(`the map "${path}"`, map);
      } else if (kind === 'Vertex Color') {
        material.usesVertexColours = true;
        if (map === entry.child('MAP_DIFFUSE')) material.diffuse = [1, 1, 1];
      } else if (!map.child('BITMAP') && kind !== 'Bitmap' && mapsIn(map).length === 0) {
        leaveOut(`the procedural map "${kind}"`, map);
      }
    }
    // An opacity map takes the place of the amount, as far as its own amount goes.
    const mapped = material.maps.opacity ? saturate(entry.child('MAP_OPACITY')?.number('MAP_AMOUNT') ?? 1) : 0;
    material.opacity = 1 - (1 - mapped) * saturate(entry.number('MATERIAL_TRANSPARENCY') ?? 0);
    if (material.opacity < 1) material.alphaMode = 'blend';
    // In Max a self-illumination map takes the place of the amount.
    if (material.maps.emissive) material.selfIllumination = 0;
    return material;
  }
}

/** At any depth. A field such as `MAP_NAME` has no block. */
function mapsIn({ children }: Entry): Entry[] {
  const maps = children.filter((child) => child.keyword.startsWith('MAP_') && child.children.length > 0);
  return maps.flatMap((map) => [map, ...mapsIn(map)]);
}

/** A Mix or Normal Bump map holds its image further down. */
function firstBitmapMap(map: Entry): Entry | undefined {
  if (!isPlaceholderPath(map.text('BITMAP') ?? '')) return map;
  return map.children.map(firstBitmapMap).find(Boolean);
}

function uvTransform(map: Entry): UvTransform {
  const pair = (name: string): number[] => ['U', 'V'].map((axis) => map.number(`UVW_${axis}_${name}`) ?? 0);
  return maxUvTransform(pair('OFFSET'), pair('TILING'), map.number('UVW_ANGLE') ?? 0);
}
