import type { GLTF as Json } from '@gltf-transform/core';
import type { Material, Mesh } from 'three';
import type { GLTF, GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { LIVERY, liveryOf } from '../../core/formats/gltf/livery-extension.ts';
import { takeOffPaint } from '../../core/formats/gltf/livery/plain-values.ts';
import { memoize } from '../../core/memoize.ts';
import { isPaintJob, type Liveries } from '../../core/model/livery.ts';
import { createPalette, fillPalette } from '../materials/livery.ts';
import { copyPaintable, drawPainted, isPaintable, USUAL_PAINT, type Paintable } from './paintable.ts';

/** All that an export may have painted, by three.js's names. */
const PAINTED = [
  'color',
  'map',
  'metalness',
  'metalnessMap',
  'roughness',
  'roughnessMap',
  'emissive',
  'emissiveMap',
  'emissiveIntensity',
  'transmissionMap',
];

/** For `GLTFLoader.register`. A painted GLB then loads ready for `setLivery`, and its painted images are not decoded. */
export function liveryPlugin(parser: GLTFParser): GLTFLoaderPlugin {
  const paint = liveriesIn(parser);
  return { name: LIVERY, loadMaterial: (index) => (hasMask(parser, index) ? loadPlain(parser, index, paint) : null) };
}

/** Makes a GLB that was loaded without `liveryPlugin` ready for `setLivery`. Its materials stay the same objects. */
export async function prepareLiveries(gltf: GLTF): Promise<GLTF> {
  const { parser } = gltf;
  const materials = new Set<Material>();
  for (const scene of gltf.scenes)
    scene.traverse(
      (object) => 'isMesh' in object && [(object as Mesh).material].flat().map((each) => materials.add(each)),
    );

  const paint = liveriesIn(parser);
  const plainOf = memoize((index: number) => loadPlain(parser, index, paint));
  async function prepare(material: Material): Promise<void> {
    const index = parser.associations.get(material)?.materials;
    if (index === undefined || isPaintable(material) || !hasMask(parser, index)) return;
    const plain = await plainOf(index);
    if (isPaintable(material) || !isPaintable(plain)) return;
    Object.assign(
      material,
      Object.fromEntries(Object.entries(plain.clone()).filter(([name]) => PAINTED.includes(name))),
    );
    makePaintable(material, plain).needsUpdate = true;
  }
  await Promise.all([...materials].map(prepare));
  return gltf;
}

const materialJsonOf = ({ json }: GLTFParser, index: number): Json.IMaterial => json.materials[index];

function hasMask(parser: GLTFParser, index: number): boolean {
  return parser.json.textures?.[liveryOf(materialJsonOf(parser, index))?.maskTexture?.index ?? -1] !== undefined;
}

function liveriesIn({ json }: GLTFParser): Liveries {
  const { livery, liveries }: Partial<Liveries> = json.extensions?.[LIVERY] ?? {};
  return {
    livery: isPaintJob(livery) ? livery : USUAL_PAINT,
    liveries: Array.isArray(liveries) ? liveries.filter(isPaintJob) : [],
  };
}

/** Where the mask cannot be loaded, which the loader reports, the material stays as it was painted. */
async function loadPlain(parser: GLTFParser, index: number, { livery, liveries }: Liveries): Promise<Material> {
  const source = materialJsonOf(parser, index);
  const { maskTexture, coverage, selfIllumination = 0 } = liveryOf(source) ?? {};
  const miscMap = maskTexture && (await parser.assignTexture({}, 'miscMap', maskTexture));
  if (!miscMap) return parser.loadMaterial(index);
  takeOffPaint(source);
  const paintable = {
    ...fillPalette(createPalette(), livery),
    miscMap,
    miscIsCoverage: coverage === true,
    liveries,
    selfIllumination,
  };
  return makePaintable(await parser.loadMaterial(index), paintable);
}

function makePaintable(material: Material, source: Paintable): Material {
  const paintable = Object.assign(material, createPalette()) as Material & Paintable;
  copyPaintable(paintable, source);
  drawPainted(paintable);
  // three.js copies no hooks, and the loader itself clones materials.
  const clone = material.clone.bind(material);
  material.clone = () => makePaintable(clone(), paintable);
  return material;
}
