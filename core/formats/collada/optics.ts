import type { Warn } from '../../asset/asset.ts';
import type { Camera, Light } from '../../model/details.ts';
import { blenderLightUnit, coneOf } from '../lights.ts';
import type { Element } from './element.ts';
import type { Writer } from './writer.ts';

const DEGREE = Math.PI / 180;
/** For a file that leaves them out: degrees, and metres. */
const [USUAL_ANGLE, USUAL_NEAR] = [45, 0.1];

const positive = (value: number | undefined): number | undefined =>
  value !== undefined && Math.fround(value) > 0 && Math.fround(value) < Infinity ? value : undefined;

/** Any two of a width, a height and their ratio give the third. `metres` is the length of a unit. */
export function readCamera(camera: Element, metres: number): Camera {
  const lens = camera.first('perspective', 'orthographic') ?? camera;
  const lengthOf = (tag: string): number | undefined => positive(metres * (lens.numberOf(tag) ?? 0));
  const depth = { name: camera.attribute('name'), near: lengthOf('znear') ?? USUAL_NEAR, far: lengthOf('zfar') };
  const aspect = positive(lens.numberOf('aspect_ratio'));
  if (lens.name === 'orthographic') {
    const [x, y] = ['xmag', 'ymag'].map(lengthOf);
    const halfHeight = y ?? (x ?? 1) / (aspect ?? 1);
    return { ...depth, type: 'orthographic', halfWidth: x ?? halfHeight * (aspect ?? 1), halfHeight };
  }
  const slopeOf = (degrees: number): number => Math.tan((DEGREE * degrees) / 2);
  const [x, y] = ['xfov', 'yfov'].map((tag) => positive(slopeOf(lens.numberOf(tag) ?? 0)));
  const verticalAngle = 2 * Math.atan(y ?? (x ?? slopeOf(USUAL_ANGLE)) / (aspect ?? 1));
  return { ...depth, type: 'perspective', verticalAngle, aspect: x && y ? x / y : aspect };
}

export function readLight(light: Element, writer: Writer, warn: Warn): Light | undefined {
  const name = light.attribute('name') || undefined;
  const kind = light.first('technique_common')?.children.at(0);
  const [red = 1, green = red, blue = red] = kind?.first('color')?.looseNumbers() ?? [];
  const type = kind?.name;
  if (type !== 'point' && type !== 'spot' && type !== 'directional') {
    if (red || green || blue) warn(`the ambient light "${name ?? light.attribute('id')}" is left out`);
    return undefined;
  }
  // Blender and Max have multiplied the colour by the strength already.
  const intensity = writer.isPrincipled ? blenderLightUnit(type) : (light.numberOf('intensity') ?? 1);
  return { name, type, colour: [red, green, blue], intensity, cone: type === 'spot' ? spotConeOf(light) : undefined };
}

/** The standard has one angle. Blender, Max and Maya each add the other in their own way. */
function spotConeOf(light: Element): Light['cone'] {
  const angle = light.numberOf('falloff_angle') ?? 180;
  const blend = light.numberOf('spotblend');
  const other =
    light.numberOf('hotspot_beam', 'outer_cone') ??
    (blend === undefined ? angle + 2 * (light.numberOf('penumbra_angle') ?? 0) : angle * (1 - blend));
  return coneOf(Math.min(angle, other), Math.max(angle, other, light.numberOf('falloff') ?? 0));
}
