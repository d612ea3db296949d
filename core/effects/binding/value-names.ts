import type { Slot } from '../../model/material.ts';
import type { SceneValue } from '../effect.ts';
import { plainName } from './words.ts';

const LIGHT = '(directional|dir|point|spot|main)?(light|lamp|sun)(s|source)?';
const MATERIAL = '(front)?(material|mat|mtl|object|surface)';

/** The first that fits wins. Each has the fewest numbers that a uniform of that meaning can have. */
const SCENE_NAMES: [value: SceneValue, size: number, pattern: string][] = [
  [
    'time',
    1,
    'elapsedsecondcount.*|(elapsed|global|current|total|frame|sim|simulation)?(time|timer|seconds)(elapsed|seconds)?',
  ],
  ['radius', 1, '(model|bounding|object)radius'],
  ['viewportSize', 2, '(screen|viewport|window)?resolution|(screen|viewport|window)(pixel)?(size|dimensions)'],
  ['cameraPosition', 3, '(camera|cam|eye|view|viewer)pos(ition)?|eye|camera'],
  ['cameraDirection', 3, '(camera|cam|eye|view)(dir|direction|forward|front)'],
  ['ambientColour', 3, `(${LIGHT}|lightmodel|global|scene)?ambi(ent)?(light)?(color)?`],
  ['specularColour', 3, `(${LIGHT})?spec(ular)?(light)?(color)?`],
  ['lightColour', 3, `${LIGHT}(direction)?(color|diffuse|diffusecolor|intensity)|diffuselight(color)?`],
  ['toLight', 3, `${LIGHT}(dir|direction|vec|vector)|diffuse(light)?dir(ection)?|tolight|direction`],
  ['lightPosition', 3, `${LIGHT}(pos|position|location)?`],
  ['diffuseColour', 3, `(${MATERIAL})?(diffuse|albedo|base|kd)(color)?|${MATERIAL}color`],
  ['primaryColour', 3, '(primary|team)color'],
  ['secondaryColour', 3, 'secondarycolor'],
];

const SCENE_PATTERNS = SCENE_NAMES.map(([value, size, pattern]) => ({
  value,
  size,
  pattern: new RegExp(`^(world(space)?)?(${pattern})(world(space)?|ws|w)?$`),
}));

export function sceneValueNamed(name: string, size: number): SceneValue | undefined {
  const plain = plainName(name).replace(/\d/g, '');
  return SCENE_PATTERNS.find((entry) => size >= entry.size && entry.pattern.test(plain))?.value;
}

const SLOT_NAMES: [Slot, RegExp][] = [
  ['normal', /normal|bump|nrm/],
  ['metalrough', /metal/],
  ['specular', /spec|gloss|rough/],
  ['emissive', /emiss|glow|illum/],
  ['ao', /occlusion|lightmap|^(t|tex|texture)?ao/],
  ['misc', /misc/],
  // A model has no height or shadow map, and this slot's white stand-in is level and casts no shadow.
  ['opacity', /opacity|alpha|mask|height|parallax|displace|shadow|depth/],
];

/** The kind of map that a sampler reads. */
export function slotNamed(name: string): Slot {
  const plain = plainName(name);
  return SLOT_NAMES.find(([, pattern]) => pattern.test(plain))?.[0] ?? 'diffuse';
}
