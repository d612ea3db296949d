import { stemOf } from '../../files/paths.ts';
import { getOrInsert } from '../../memoize.ts';
import { createMapRef, createMaterial, NO_MATERIAL, type Material, type Rgb } from '../../model/material.ts';
import { shineOf } from '../shading.ts';
import type { Properties } from './properties.ts';

/** Each pairing of a row of `element material` and a `TextureFile` that the faces use. */
export class PlyMaterials {
  readonly list: Material[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly images: string[];
  private readonly rowAt: (row: number) => Partial<Material> | undefined;

  constructor(header: string, rows: Properties, file: string) {
    this.images = [...header.matchAll(/^[ \t]*comment\s+TextureFile[ \t]+(.*\S)/gim)].map(([, path]) =>
      // MeshLab's word for the model's own name.
      path.replace('<this>', () => stemOf(file)),
    );
    const diffuse = rows.takeChannels('diffuse_red diffuse_green diffuse_blue', 'red green blue');
    const specular = rows.takeChannels('specular_red specular_green specular_blue');
    const [power, opacity] = [rows.takeFloats('specular_power'), rows.takeChannels('opacity', 'alpha')];
    const colourAt = (colours: Float32Array, row: number): Rgb => [...colours.subarray(3 * row, 3 * row + 3)] as Rgb;
    this.rowAt = (row) =>
      Number.isInteger(row) && row >= 0 && row < rows.count
        ? {
            name: `Material ${row}`,
            ...(diffuse && { diffuse: colourAt(diffuse, row) }),
            ...(specular && { specular: colourAt(specular, row) }),
            ...(power && { shine: shineOf(power[row]) }),
            ...(opacity && opacity[row] < 1 && { opacity: opacity[row], alphaMode: 'blend' }),
          }
        : undefined;
  }

  get imageCount(): number {
    return this.images.length;
  }

  /** Its place in the list. A number that the file lacks, such as -1, stands for none. */
  numberOf(row: number, texture: number): number {
    const [values, path] = [this.rowAt(row), this.images[texture] as string | undefined];
    return getOrInsert(this.numbers, `${values && row} ${path}`, () => {
      const material = createMaterial(NO_MATERIAL, values);
      if (path) material.maps.diffuse = createMapRef(path);
      if (path && this.images.length > 1) material.name = [values?.name ?? [], stemOf(path)].flat().join(' ');
      return this.list.push(material) - 1;
    });
  }
}
