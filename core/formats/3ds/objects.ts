import type { mat4 } from 'gl-matrix';
import type { Surface } from '../../asset/asset.ts';
import { groupBy } from '../../group-by.ts';
import { srgbToLinear } from '../../model/colour.ts';
import type { Camera, Light } from '../../model/details.ts';
import { matrixOf } from '../../model/frame.ts';
import type { Rgb } from '../../model/material.ts';
import { IDENTITY_FRAME } from '../../model/model.ts';
import { blenderLightUnit, coneOf } from '../lights.ts';
import type { Chunk } from './chunk.ts';
import { colourOf } from './values.ts';
import type { Writer } from './writer.ts';

const OBJECT = { hidden: 0x4010, mesh: 0x4100, light: 0x4600, camera: 0x4700 };
const MESH = { points: 0x4110, faces: 0x4120, material: 0x4130, uvs: 0x4140, smoothing: 0x4150, frame: 0x4160 };
const LIGHT = { spot: 0x4610, off: 0x4620, attenuates: 0x4625, outerRange: 0x465a, multiplier: 0x465b };
/** The file has no picture size, and 3D Studio's was this. */
const ASPECT = 4 / 3;
/** Millimetres. */
const BLENDER_SENSOR = 36;
/** 3D Studio's lens in millimetres, times its angle in degrees. */
const LENS_TIMES_ANGLE = 2400;

/** Its vertices are in world space, where `frame` had put the object when it was saved. */
export interface StoredMesh {
  frame: mat4;
  positions: Float32Array;
  surfaces: Surface[];
}

/** A mesh, a camera or a light, as the editor has it. The keyframer may place it elsewhere, and many times. */
export interface NamedObject {
  name: string;
  kind: 'mesh' | 'camera' | 'light';
  isHidden: boolean;
  mesh?: StoredMesh;
  camera?: Camera;
  light?: Light;
  position?: number[];
  /** What a camera or a spot looks at, and its roll in degrees. */
  aim?: { target: number[]; roll: number };
}

export interface Surroundings {
  /** By name, in lower case. */
  materials: Map<string, number>;
  writer: Writer;
  metres: number;
}

export function readObject(object: Chunk, surroundings: Surroundings): NamedObject | undefined {
  const common = { name: object.text(), isHidden: object.first(OBJECT.hidden) !== undefined };
  const [mesh, light, camera] = [OBJECT.mesh, OBJECT.light, OBJECT.camera].map((id) => object.first(id));
  if (camera) return { ...common, kind: 'camera', ...readCamera(camera, common.name, surroundings) };
  if (light) return { ...common, kind: 'light', ...readLight(light, common.name, surroundings) };
  const stored = mesh && readMesh(mesh, surroundings.materials);
  return stored && { ...common, kind: 'mesh', mesh: stored };
}

function readMesh(mesh: Chunk, materials: Map<string, number>): StoredMesh | undefined {
  const [points, faces, mapping] = [MESH.points, MESH.faces, MESH.uvs].map((id) => mesh.first(id));
  if (!points) return undefined;
  const positions = points.floats(3 * points.word());
  const uvs = mapping?.floats(2 * mapping.word());
  const count = faces?.word() ?? 0;
  const corners = faces?.words(4 * count) ?? new Uint16Array();
  const masks = faces?.first(MESH.smoothing)?.masks(count);

  const materialOfFace = new Int32Array(count).fill(-1);
  for (const group of faces?.all(MESH.material) ?? []) {
    const material = materials.get(group.text().toLowerCase()) ?? -1;
    for (const face of group.words(group.word())) materialOfFace[face] = material;
  }
  const facesOf = groupBy(materialOfFace.keys(), (face) => materialOfFace[face]);
  const surfaces = [...facesOf].map(([material, own]): Surface => ({
    material,
    positions,
    indices: new Uint32Array(3 * own.length).map((_, at) => corners[4 * own[Math.floor(at / 3)] + (at % 3)]),
    smoothing: masks ? Int32Array.from(own, (face) => masks[face]) : 'creased',
    uvSets: uvs && uvs.length / 2 >= positions.length / 3 ? [uvs] : [],
  }));
  return { positions, surfaces, frame: matrixOf([...(mesh.first(MESH.frame)?.floats(12) ?? IDENTITY_FRAME)]) };
}

function readCamera(chunk: Chunk, name: string, { writer, metres }: Surroundings): Partial<NamedObject> {
  const [position, target, roll, lens] = [[...chunk.floats(3)], [...chunk.floats(3)], chunk.float(), chunk.float()];
  const radians =
    writer === 'blender' ? 2 * Math.atan(BLENDER_SENSOR / 2 / lens) : ((LENS_TIMES_ANGLE / lens) * Math.PI) / 180;
  const width = radians > 0 && radians < Math.PI ? radians : Math.PI / 4;
  const distance = metres * Math.hypot(...position.map((value, axis) => value - target[axis]));
  const near = distance > 0 && distance < Infinity ? distance / 100 : 0.1;
  const verticalAngle = 2 * Math.atan(Math.tan(width / 2) / ASPECT);
  return {
    position,
    aim: { target, roll },
    camera: { name, type: 'perspective', verticalAngle, aspect: ASPECT, near },
  };
}

function readLight(chunk: Chunk, name: string, { writer, metres }: Surroundings): Partial<NamedObject> {
  const position = [...chunk.floats(3)];
  const colour = (colourOf(chunk) ?? [1, 1, 1]).map((value) => (writer === 'blender' ? value : srgbToLinear(value)));
  // Blender writes kilowatts.
  const unit = writer === 'blender' ? 1000 * blenderLightUnit('point') : 1;
  const intensity = chunk.first(LIGHT.off) ? 0 : unit * (chunk.first(LIGHT.multiplier)?.float() ?? 1);
  const range = metres * ((chunk.first(LIGHT.attenuates) && chunk.first(LIGHT.outerRange)?.float()) ?? 0);
  const light: Light = { name, type: 'point', colour: colour as Rgb, intensity, range };
  const spot = chunk.first(LIGHT.spot);
  if (!spot) return { position, light };
  const aim = { target: [...spot.floats(3)], roll: 0 };
  return { position, aim, light: { ...light, type: 'spot', cone: coneOf(spot.float(), spot.float()) } };
}
