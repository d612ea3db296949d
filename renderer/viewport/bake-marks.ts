import {
  DoubleSide,
  FrontSide,
  Group,
  Matrix3,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  type Material,
  type ShaderMaterialParameters,
} from 'three';
import { sheetFor, sourceOf, type Content } from '../../core/content.ts';
import type { Baked, BakedSheet, ImageHandle } from '../../core/protocol.ts';
import type { Settings } from '../../core/recipe/settings.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import place from '../../runtime/ship/shaders/place.glsl?raw';
import type { MaterialSources } from '../../runtime/ship/ship-material.ts';
import { FLAT_MAP_ORDER } from './inspection.ts';
import fragmentShader from './shaders/baked.frag.glsl?raw';
import vertex from './shaders/mark.vert.glsl?raw';

type Sources = MaterialSources & Pick<Content, 'shownMap'>;
type Layer = 'map' | 'misses';

const LAYERS: Layer[] = ['map', 'misses'];
const TILE = new PlaneGeometry().translate(0.5, 0.5, 0);
TILE.setAttribute('uv_baked', TILE.attributes.uv);

/** The sheet that the panel lists, and that the UV layout shows. */
export const pickedSheetOf = (baked: Baked | undefined, { bakedSheet }: Settings): BakedSheet | undefined =>
  baked?.sheets.at(bakedSheet) ?? baked?.sheets.at(0);

export function flatSheetOf(baked: Baked | undefined, settings: Settings): BakedSheet | undefined {
  const { view, bakedMap, uvSet } = settings;
  const sheet = pickedSheetOf(baked, settings);
  return view === 'layout' && bakedMap !== 'none' && sheet?.images[bakedMap] && sheet.uvSet === uvSet
    ? sheet
    : undefined;
}

/** One map of the bake as it is stored, and the texels that were missed: over the model, and flat in its UV layout. */
export class BakeMarks {
  readonly flat = new Group();
  private meshes: { mesh: Mesh; layer: Layer }[] = [];
  private materials: Material[] = [];

  build(view: ModelView | undefined, content: Content, given: MaterialSources): void {
    const { baked, shownMap } = content;
    const sources = { ...given, shownMap };
    const { settings } = sources;
    sources.programs.retire(this.materials);
    for (const { mesh } of this.meshes) mesh.removeFromParent();
    [this.meshes, this.materials] = [[], []];
    const picked = pickedSheetOf(baked, settings);
    for (const [order, layer] of LAYERS.entries()) {
      if (!view || !baked?.sheets.some((sheet) => imageOf(sheet, layer, shownMap))) continue;
      for (const { mesh, material, drawing } of view.copyTriangles()) {
        const sheet = sheetFor(baked, sourceOf(content, material));
        const side = view.model.materials[material].twoSided ? DoubleSide : FrontSide;
        const paint = sheet && this.paint(sheet, layer, sources, { side, defines: { INSTANCED: drawing.isInstanced } });
        if (!paint) continue;
        mesh.geometry.setAttribute('uv_baked', view.vertices.uvsOf(sheet.uvSet));
        // After glass.
        view.add(Object.assign(mesh, { material: [paint], renderOrder: 1 + order }));
        this.meshes.push({ mesh: mesh as Mesh, layer });
      }
      const paint = picked?.uvSet === settings.uvSet && this.paint(picked, layer, sources, { depthTest: false });
      if (!paint) continue;
      const mesh = Object.assign(new Mesh(TILE, paint), { renderOrder: FLAT_MAP_ORDER + order });
      mesh.position.set(...picked.tile, 0);
      this.flat.add(mesh);
      this.meshes.push({ mesh, layer });
    }
  }

  show(layers: Record<Layer, boolean>): void {
    for (const { mesh, layer } of this.meshes) mesh.visible = layers[layer];
  }

  private paint(
    sheet: BakedSheet,
    layer: Layer,
    { shownMap, textures, blobs, look, programs }: Sources,
    parameters: ShaderMaterialParameters,
  ): ShaderMaterial | undefined {
    const image = imageOf(sheet, layer, shownMap);
    if (!image) return undefined;
    const awaitsStrength = shownMap === 'ao' && !sheet.hasAuthored;
    const material = new ShaderMaterial({
      vertexShader: [place, vertex].join('\n'),
      fragmentShader,
      uniforms: {
        map: {
          value: textures.image(image, { wrap: ['repeat', 'repeat'], isPixelated: false, isColour: false }, blobs),
        },
        uvTransform: { value: new Matrix3() },
        isGrey: { value: image.channels === 1 },
        isMask: { value: layer === 'misses' },
        strength: awaitsStrength ? look.uniforms.bakedStrength : { value: 1 },
      },
      transparent: true,
      forceSinglePass: true,
      depthWrite: layer === 'map',
      ...parameters,
      defines: { ...parameters.defines, MARK_UV: 'uv_baked', LIFT: 0.25 },
    });
    programs.watch(material);
    this.materials.push(material);
    return material;
  }
}

function imageOf({ images, missed }: BakedSheet, layer: Layer, kind: Content['shownMap']): ImageHandle | undefined {
  return layer === 'misses' ? missed : kind && images[kind];
}
