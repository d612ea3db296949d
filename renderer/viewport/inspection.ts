import {
  BufferGeometry,
  DoubleSide,
  Group,
  IncrementStencilOp,
  LessStencilFunc,
  Mesh,
  PlaneGeometry,
  Points,
  PointsMaterial,
  ShaderMaterial,
  Sphere,
  Vector3,
  type Object3D,
  type ShaderMaterialParameters,
} from 'three';
import { rangeOf } from '../../core/model/bounds.ts';
import type { ModelView } from '../../runtime/model-view.ts';
import fragmentShader from './shaders/overlay.frag.glsl?raw';
import vertex from './shaders/overlay.vert.glsl?raw';
import place from '../../runtime/ship/shaders/place.glsl?raw';
import { SHOWN_UV } from '../../runtime/ship/ship-material.ts';

function overlayMaterial(colour: number[], parameters: ShaderMaterialParameters): ShaderMaterial {
  const uniforms = { colour: { value: colour } };
  return new ShaderMaterial({
    vertexShader: [place, vertex].join('\n'),
    fragmentShader,
    uniforms,
    side: DoubleSide,
    transparent: true,
    ...parameters,
  });
}

const FLAT = { defines: { FLAT: true }, depthTest: false };
const [WIRE, INSTANCED_WIRE] = [false, true].map((INSTANCED) =>
  overlayMaterial([0.08, 0.1, 0.14, 0.7], { wireframe: true, defines: { INSTANCED } }),
);
const TILE = overlayMaterial([0.1, 0.11, 0.13, 1], FLAT);
/** Each triangle only counts itself in the stencil, which is cheap however many are stacked. Two sheets then colour it. */
const COUNTING = overlayMaterial([0, 0, 0, 0], {
  ...FLAT,
  colorWrite: false,
  stencilWrite: true,
  stencilZPass: IncrementStencilOp,
});
const overCount = (stencilRef: number, colour: number[]): ShaderMaterial =>
  overlayMaterial(colour, { ...FLAT, stencilWrite: true, stencilFunc: LessStencilFunc, stencilRef });
const SHEETS = [overCount(0, [0.3, 0.4, 0.55, 1]), overCount(1, [0.86, 0.2, 0.18, 1])];
const EDGES = overlayMaterial([1, 1, 1, 0.25], { ...FLAT, wireframe: true });

function flatSquare(): PlaneGeometry {
  const square = new PlaneGeometry();
  return square.setAttribute(SHOWN_UV, square.attributes.uv);
}

/** A baked map and its misses cover the colours that tell of overlaps, and lie under the edges. */
export const FLAT_MAP_ORDER = 4;

const UNIT_TILE = flatSquare();

/** What the inspecting views add to one model. Each is made when it is first shown. */
export class Inspection {
  /** The UV layout, with overlaps in red. It stands in a scene of its own. */
  readonly layout = new Group();
  private wireframe?: Object3D;
  /** Covers all the UVs. */
  private readonly sheet = flatSquare();
  private layers?: Mesh[];

  constructor(private readonly view: ModelView) {}

  get isLaidOut(): boolean {
    return this.layers !== undefined;
  }

  dispose(): void {
    this.sheet.dispose();
  }

  showWireframe(isShown: boolean): void {
    if (isShown && !this.wireframe) this.view.add((this.wireframe = this.view.createOverlay(WIRE, INSTANCED_WIRE)));
    // Its lines go over a baked map.
    if (this.wireframe) Object.assign(this.wireframe, { visible: isShown, renderOrder: 1 });
  }

  /** Returns what there is to frame: the tile from 0 to 1, and all that lies outside it. */
  layOut(uvSet: number): Sphere {
    const uvs = this.view.vertices.uvSets.at(uvSet);
    if (!this.layers) {
      const [counting, edges] = (this.layers = [COUNTING, EDGES].map((material) =>
        this.view.createFlatOverlay(material),
      ));
      const inOrder = [new Mesh(UNIT_TILE, TILE), counting, ...SHEETS.map((sheet) => new Mesh(this.sheet, sheet))];
      this.layout.add(
        ...inOrder.map((mesh, renderOrder) => Object.assign(mesh, { renderOrder, frustumCulled: false })),
        Object.assign(edges, { renderOrder: FLAT_MAP_ORDER + 2 }),
      );
    }
    for (const layer of this.layers) {
      layer.visible = uvs !== undefined;
      if (uvs) layer.geometry.setAttribute(SHOWN_UV, uvs);
    }
    const { min, max } = rangeOf(uvs?.array ?? [], 2);
    const [low, high] = [min.map((value) => Math.min(value, 0)), max.map((value) => Math.max(value, 1))];
    const corners = this.sheet.attributes.uv;
    corners.array.set([low[0], high[1], high[0], high[1], low[0], low[1], high[0], low[1]]);
    corners.needsUpdate = true;
    const [u, v] = [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
    return new Sphere(new Vector3(u, v, 0), Math.max(high[0] - u, high[1] - v));
  }
}

/** Dots that show through the model, since a junction is often on its far side. */
export class JunctionMarks extends Points<BufferGeometry, PointsMaterial> {
  constructor() {
    super(
      new BufferGeometry(),
      new PointsMaterial({ color: 0xff00ff, size: 7, sizeAttenuation: false, depthTest: false, transparent: true }),
    );
    Object.assign(this, { frustumCulled: false, renderOrder: 9 });
  }

  /** Marks those whose vertex and edge are both on show. `located` is from `locateTJunctions`. */
  select({ model: { parts, mesh }, vertices, isShown }: ModelView, located: Uint8Array = new Uint8Array()): void {
    const [rows, corners] = [new Uint32Array(located.buffer), new Set<number>()];
    for (let at = 0; at < rows.length; at += 3)
      if (isShown(parts[rows[at + 1]]) && isShown(parts[rows[at + 2]])) corners.add(rows[at]);
    // The positions are the model's own, so the dots follow its pose, and must not free them.
    this.geometry.deleteAttribute('position').dispose();
    this.geometry = new BufferGeometry()
      .setAttribute('position', vertices.positions)
      .setIndex([...corners].map((corner) => mesh.indices[corner]));
    this.geometry.boundingSphere = vertices.sphere;
  }
}
