import { srgbToLinear } from '../../model/colour.ts';
import type { Camera, Light, NodeDetails } from '../../model/details.ts';
import type { Rgb } from '../../model/material.ts';
import { soundNodeDetails } from '../../model/sound-details.ts';
import { coneOf } from '../lights.ts';
import { userProperties } from '../max.ts';
import type { WarnAt } from './ase-scanner.ts';
import { USER_PROPERTIES, type Entry } from './entries.ts';

/** The file gives only the width of the view, so these are Max's defaults. */
const [ASPECT, USUAL_ANGLE, USUAL_NEAR] = [4 / 3, Math.PI / 4, 0.1];
/** A clip moves only nodes and morphs. */
const UNPLAYED = new Map(
  Object.entries({ NODE_VISIBILITY_TRACK: 'visibility', CAMERA_ANIMATION: 'lens', LIGHT_ANIMATION: 'light' }),
);

export const isAimed = ({ keyword }: Entry): boolean => keyword === 'CAMERAOBJECT' || keyword === 'LIGHTOBJECT';

export function detailsOf(object: Entry, name: string, warn: WarnAt): NodeDetails {
  const details: NodeDetails = {};
  for (const entry of object.children) {
    const { keyword, offset } = entry;
    if (keyword === 'CAMERA_SETTINGS') {
      details.camera = cameraOf(entry, name);
    } else if (keyword === 'LIGHT_SETTINGS') {
      details.light = lightOf(object, entry, name);
      if (!details.light) warn(`object "${name}": its light is left out, since it is no point, spot or sun`, offset);
    } else if (UNPLAYED.has(keyword)) {
      warn(`object "${name}": the animation of its ${UNPLAYED.get(keyword)} is left out`, offset);
    } else if (USER_PROPERTIES.test(keyword)) {
      details.extras = { ...details.extras, ...userProperties(entry.inside ?? entry.values.join(' ')) };
    }
  }
  return soundNodeDetails(details);
}

function positive(settings: Entry, keyword: string): number | undefined {
  const value = settings.number(keyword) ?? 0;
  return value > 0 ? value : undefined;
}

/** `CAMERA_NEAR` and `CAMERA_FAR` are the range of fog, and clip nothing. */
function cameraOf(settings: Entry, name: string): Camera {
  const angle = Math.min(positive(settings, 'CAMERA_FOV') ?? USUAL_ANGLE, 0.999 * Math.PI);
  const near = positive(settings, 'CAMERA_HITHER') ?? USUAL_NEAR;
  const verticalAngle = 2 * Math.atan(Math.tan(angle / 2) / ASPECT);
  return { name, type: 'perspective', verticalAngle, aspect: ASPECT, near, far: settings.number('CAMERA_YON') };
}

/** A sky light is written as a spot with no cone. */
function lightOf(object: Entry, settings: Entry, name: string): Light | undefined {
  const colour = (settings.numbers('LIGHT_COLOR', 3) ?? [1, 1, 1]).map(srgbToLinear) as Rgb;
  const intensity = object.number('LIGHT_USELIGHT') === 0 ? 0 : (settings.number('LIGHT_INTENS') ?? 1);
  const light = { name, colour, intensity };
  const [kind, range] = [object.text('LIGHT_TYPE')?.toLowerCase() ?? '', settings.number('LIGHT_ATTNEND')];
  if (kind === 'omni') return { ...light, type: 'point', range };
  // Max writes no type for a directional light that has a target.
  if (kind !== 'target' && kind !== 'free') return { ...light, type: 'directional' };
  const falloff = positive(settings, 'LIGHT_FALLOFF');
  if (!falloff) return undefined;
  return { ...light, type: 'spot', range, cone: coneOf(settings.number('LIGHT_HOTSPOT') ?? 0, falloff) };
}
