import {
  FRAME_SECONDS,
  IDENTITY,
  laneOf,
  sceneLane,
  WHITE,
  type Formula,
  type SceneValue,
  type Source,
  type Transform,
} from '../effect.ts';
import type { Warn } from './inherit.ts';
import type { Reflectance, ReflectanceColour } from './reflectance.ts';
import { timeLanes } from './time.ts';

/** What a pass knows of itself. */
export interface PassFacts {
  reflectance: Reflectance;
  /** By texture unit: the name of its parameter, and its matrix. */
  units: { name: string; transform?: Formula[] }[];
  number: number;
  iteration: number;
  isOnScreen: boolean;
  warn: Warn;
}

const LANES = [0, 1, 2, 3];
const BLACK = [0, 0, 0, 1];
const MOST_LIGHTS = 16;
/** Far enough to be no limit to a light, and no fog. */
const FAR = 1e6;

const tinted = (light: Source, colour: number[]): Formula[] =>
  LANES.map((at) => (at === 3 ? colour[3] : ['*', laneOf(light, at), colour[at]]));
const depthRange = (near: Formula, far: Formula): Source => ({
  lanes: [near, far, ['-', far, near], ['/', 1, ['-', far, near]]],
});

export function lanesOf(source: Source, count = 4): Formula[] {
  if (Array.isArray(source)) return source;
  return 'lanes' in source ? source.lanes : Array.from({ length: count }, (_, at) => laneOf(source, at));
}

const TRANSFORMS: Record<string, Transform> = {
  world: 'world',
  view: 'view',
  projection: 'projection',
  worldview: 'worldView',
  viewproj: 'viewProjection',
  worldviewproj: 'worldViewProjection',
};

const SHADOW_RANGE = depthRange(0, ['*', 2, sceneLane('farSide')]);
const PLAIN = new Map<string, Source>(
  Object.entries({
    ambient_light_colour: { scene: 'ambientColour' },
    camera_position: { scene: 'cameraPosition' },
    camera_position_object_space: { scene: 'cameraPosition', space: 'object' },
    camera_relative_position: BLACK,
    lod_camera_position: { scene: 'cameraPosition' },
    lod_camera_position_object_space: { scene: 'cameraPosition', space: 'object' },
    view_direction: { scene: 'cameraDirection' },
    view_side_vector: { scene: 'cameraRight' },
    view_up_vector: { scene: 'cameraUp' },
    fov: { scene: 'fieldOfView' },
    near_clip_distance: { scene: 'nearClip' },
    far_clip_distance: { scene: 'farClip' },
    viewport_size: { scene: 'viewportSize' },
    viewport_width: { lanes: [sceneLane('viewportSize', 0)] },
    viewport_height: { lanes: [sceneLane('viewportSize', 1)] },
    inverse_viewport_width: { lanes: [sceneLane('viewportSize', 2)] },
    inverse_viewport_height: { lanes: [sceneLane('viewportSize', 3)] },
    scene_depth_range: depthRange(sceneLane('nearSide'), sceneLane('farSide')),
    shadow_scene_depth_range: SHADOW_RANGE,
    shadow_scene_depth_range_array: SHADOW_RANGE,
    shadow_colour: [0.25, 0.25, 0.25, 1],
    shadow_extrusion_distance: { scene: 'radius' },
    texel_offsets: [0],
    render_target_flipping: [1],
    vertex_winding: [1],
    fps: [1 / FRAME_SECONDS],
    light_count: [1],
    light_number: [0],
    normal_matrix: { transform: 'worldView', inverse: true, transposed: true },
  } satisfies Record<string, Source>),
);

/** The source of a `param_named_auto`. Undefined for one that only a game can fill, and for an unknown kind. */
export function autoSource(kind: string, extra: number | undefined, facts: PassFacts): Source | undefined {
  const time = timeLanes(kind, extra ?? 1);
  if (time) return { lanes: time };
  if (kind === 'frame_time') return [FRAME_SECONDS * (extra ?? 1)];
  return (
    PLAIN.get(kind) ??
    matrixSource(kind, facts) ??
    lightSource(kind, extra, facts) ??
    passSource(kind, extra ?? 0, facts)
  );
}

function matrixSource(kind: string, { isOnScreen }: PassFacts): Source | undefined {
  const [, inverse, transposed, name = ''] = /^(inverse_)?(transpose_)?([a-z]+)_matrix$/.exec(kind) ?? [];
  if (Object.hasOwn(TRANSFORMS, name))
    return isOnScreen
      ? IDENTITY
      : { transform: TRANSFORMS[name], inverse: Boolean(inverse), transposed: Boolean(transposed) };

  // A model follows its first bone, which stands where the object does.
  const world = lanesOf({ transform: 'world' }, 16);
  if (/^(world|bone)_matrix_array(_3x4)?$/.test(kind))
    return { lanes: kind.endsWith('3x4') ? world.slice(0, 12) : world };
  if (/^(world|bone)_scale_shear_matrix_array_3x4$/.test(kind)) return IDENTITY.slice(0, 12);
  if (/^(world|bone)_dualquaternion_array_2x4$/.test(kind))
    return { lanes: [1, 0, 0, 0, 0, ...[3, 7, 11].map((at): Formula => ['/', world[at], 2])] };

  // No shadows are cast, so the camera stands in for the projector.
  const [, projected] = /^(?:texture|spotlight)_((?:world)?viewproj)_matrix(?:_array)?$/.exec(kind) ?? [];
  if (!projected) return undefined;
  const clip = lanesOf({ transform: TRANSFORMS[projected] }, 16);
  return { lanes: clip.map((cell, at) => (at < 8 ? ['/', [at < 4 ? '+' : '-', clip[12 + (at % 4)], cell], 2] : cell)) };
}

/** There is one light. The others stand in the same place, and are dark. */
function lightSource(kind: string, extra: number | undefined, facts: PassFacts): Source | undefined {
  const single = kind.replace(/_array$/, '').replace('_power_scaled', '');
  if (single === kind.replace('_power_scaled', '')) return oneLight(single, extra ?? 0, facts);
  const lights = Array.from({ length: Math.min(extra ?? 1, MOST_LIGHTS) }, (_, index) =>
    oneLight(single, index, facts),
  );
  return lights.at(0) && { lanes: lights.flatMap((light) => LANES.map((at) => lanesOf(light ?? []).at(at) ?? 0)) };
}

function oneLight(kind: string, index: number, { reflectance }: PassFacts): Source | undefined {
  const [, derived, colour] = /^(derived_)?light_(diffuse|specular)_colour$/.exec(kind) ?? [];
  if (colour) {
    const light: Source = index > 0 ? BLACK : { scene: colour === 'diffuse' ? 'lightColour' : 'specularColour' };
    return derived ? { lanes: tinted(light, reflectance.colours[colour as ReflectanceColour]) } : light;
  }
  const [, vector, space] = /^light_(position|direction)(?:_(object|view)_space)?$/.exec(kind) ?? [];
  const scene: SceneValue = vector === 'position' ? 'lightPosition' : 'lightDirection';
  if (vector) return { scene, space: space as 'object' | 'view' | undefined };
  return new Map<string, Source>([
    ['light_distance_object_space', { lanes: [['*', 4, sceneLane('radius')]] }],
    ['light_attenuation', [FAR, 1, 0, 0]],
    ['spotlight_params', [1, 0, 0, 1]],
    ['light_power', [Number(index === 0)]],
    ['light_casts_shadows', [0]],
  ]).get(kind);
}

function passSource(
  kind: string,
  index: number,
  { reflectance, units, number, iteration }: PassFacts,
): Source | undefined {
  const { colours, shininess, fog } = reflectance;
  const { density = 0, start = FAR, end = 2 * FAR } = fog ?? {};
  const ambient = tinted({ scene: 'ambientColour' }, colours.ambient);
  const unit = units.at(index);
  const size = lanesOf(unit ? { sizeOf: unit.name } : WHITE);
  return new Map<string, Source>([
    ...Object.entries(colours).map(([name, colour]): [string, Source] => [`surface_${name}_colour`, colour]),
    ['surface_shininess', [shininess]],
    ['surface_alpha_rejection_value', [0]],
    ['derived_ambient_light_colour', { lanes: ambient }],
    [
      'derived_scene_colour',
      { lanes: ambient.map((value, at) => (at === 3 ? colours.diffuse[3] : ['+', value, colours.emissive[at]])) },
    ],
    ['fog_colour', fog?.colour ?? WHITE],
    ['fog_params', [density, start, end, end === start ? 0 : 1 / (end - start)]],
    ['texture_size', { lanes: [size[0], size[1], 1, 1] }],
    ['inverse_texture_size', { lanes: [size[2], size[3], 1, 1] }],
    ['packed_texture_size', { lanes: size }],
    ['texture_matrix', { lanes: unit?.transform ?? IDENTITY }],
    ['pass_number', [number]],
    ['pass_iteration_number', [iteration]],
    ['animation_parametric', [0, 0, 0, 0]],
    ['point_params', [1, 1, 0, 0]],
  ]).get(kind);
}
