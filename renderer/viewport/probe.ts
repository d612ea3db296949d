import { FloatType, Vector3, WebGLRenderTarget } from 'three';
import { wrapped } from '../../core/images/resample.ts';
import { baseMapsOf, BASE_SLOTS, SLOTS, type Slot } from '../../core/model/material.ts';
import type { Part } from '../../core/model/model.ts';
import type { LoadedMap } from '../../core/protocol.ts';
import { hasWireframe } from './setting-keys.ts';
import type { Viewport } from './viewport.ts';

export interface Probed {
  object: string;
  material: string;
  /** In the file's own coordinates. */
  position: number[];
  /** Absent where this part of the model lacks the set. */
  uv?: number[];
  texels: { slot: Slot; place: number[]; value: number[] }[];
  colour: number[];
}

/** Pixels around the one that is asked about. A GPU may leave out a point whose centre is outside the picture. */
const MARGIN = 16;
const SIDE = 2 * MARGIN + 1;
const target = new WebGLRenderTarget(SIDE, SIDE, { type: FloatType });

/** The open model under a pixel, or its export while that is drawn. */
export interface Hit {
  material: number;
  node: number;
  /** A point or a line is in no part, and has no vertex number. */
  part?: Part;
  vertex: number;
  /** In model space, as it is posed. */
  point: Vector3;
  uv: number[];
}

/** The GPU is asked, so holes, hidden parts and poses all count. */
export function hitAt(viewport: Viewport, x: number, y: number): Hit | undefined {
  const object = viewport.drawn.at(0);
  if (!object || object === viewport.standIns.high || viewport.settings.view === 'layout') return undefined;
  const { view, materials } = object;
  const [u, v, vertex, number] = ask(viewport, x, y, BASE_SLOTS.length);
  if (!(number >= 1 && materials.at(number - 1))) return undefined;
  const [worldX, worldY, worldZ, instance] = ask(viewport, x, y, BASE_SLOTS.length + 1);
  const point = view.worldToLocal(new Vector3(worldX, worldY, worldZ));
  const part = view.partOf(vertex, number - 1);
  const node = instance >= 0 ? instance : part?.node;
  return node === undefined ? undefined : { material: number - 1, node, part, vertex, point, uv: [u, v] };
}

/** What lies under a pixel of the last frame. */
export function probe(viewport: Viewport, x: number, y: number): Probed | undefined {
  const { renderer, content, settings } = viewport;
  const { view, materials } = viewport.drawn.at(0) ?? {};
  const hit = hitAt(viewport, x, y);
  const material = hit && materials?.[hit.material];
  if (!view || !hit || !material) return undefined;
  const { part, node, point, uv } = hit;
  const position = point.add(new Vector3(...(view.model.origin ?? [])));
  const texels = (part ? baseMapsOf(material) : []).flatMap(([slot, map]) => {
    const pixels = content.blobs.get(map.image?.key ?? '');
    return pixels ? { slot, ...texelOf(map, pixels, ask(viewport, x, y, SLOTS.indexOf(slot))) } : [];
  });
  const [gl, colour] = [renderer.getContext(), new Uint8Array(4)];
  gl.readPixels(x, renderer.domElement.height - 1 - y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, colour);
  return {
    object: view.model.nodes[node].name,
    material: material.name,
    position: position.toArray(),
    uv: part && part.uvSetMask & (1 << settings.uvSet) ? uv : undefined,
    texels,
    colour: [...colour.subarray(0, 3)],
  };
}

/** A slot's UV, the number of a vertex of the triangle, and the material's number plus 1. Or see `probedSlot`. */
function ask(viewport: Viewport, x: number, y: number, probedSlot: number): Float32Array {
  const { renderer, look, settings } = viewport;
  const { width, height } = renderer.domElement;
  const answer = new Float32Array(4);
  look.set({ probedSlot });
  look.flip({ PROBED: true });
  // The lines, the dots and an effect are not the model.
  const isCovered =
    hasWireframe(settings) || (settings.view === 'final' && viewport.objects.some((object) => object?.effect));
  viewport.settings = {
    ...settings,
    markJunctions: false,
    groundShadow: false,
    view: isCovered ? 'normals' : settings.view,
  };
  renderer.setRenderTarget(target);
  viewport.draw({ tile: [width, height, x - MARGIN, y - MARGIN, SIDE, SIDE], backdrop: 'none' });
  renderer.readRenderTargetPixels(target, MARGIN, MARGIN, 1, 1, answer);
  renderer.setRenderTarget(null);
  viewport.settings = settings;
  look.flip({ PROBED: false });
  return answer;
}

function texelOf(
  { image, wrap, swizzle }: LoadedMap,
  pixels: Uint8Array,
  uv: Float32Array,
): { place: number[]; value: number[] } {
  const { width = 1, height = 1, channels = 4, hasAlpha = false } = image ?? {};
  const place = [width, height].map((side, axis) => wrapped(Math.floor(side * uv[axis]), side, wrap[axis]));
  const stored = pixels.subarray(channels * (place[1] * width + place[0]));
  const letters = swizzle.slice(0, channels === 1 ? 1 : hasAlpha && swizzle[3] !== '1' ? 4 : 3).split('');
  return { place, value: letters.map((letter) => stored['rgba'.indexOf(letter)] ?? 255 * Number(letter)) };
}
