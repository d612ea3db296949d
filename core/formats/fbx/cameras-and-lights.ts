import type { Warn } from '../../asset/asset.ts';
import type { Camera, Light, NodeDetails } from '../../model/details.ts';
import type { Rgb } from '../../model/material.ts';
import { blenderLightUnit, coneOf } from '../lights.ts';
import type { Exporter } from './exporter.ts';
import type { FbxObject } from './objects.ts';

const DEGREE = Math.PI / 180;
const MILLIMETRES_AN_INCH = 25.4;
/** The width of an orthographic view at a zoom of 1, in the file's units. */
const ORTHO_WIDTH = 30;

const APERTURE = { both: 0, horizontal: 1, vertical: 2 };
const GATE = { vertical: 1, horizontal: 2, fill: 3, overscan: 4 };
const ASPECT = { window: 0, widthAndRatio: 3, ratioAndHeight: 4 };
const LIGHT_TYPES = ['point', 'directional', 'spot'] as const;

/** `unit` is the metres in the file's unit. Version 6 keeps the properties in the model itself. */
export function readCameraOrLight(model: FbxObject, unit: number, exporter: Exporter, warn: Warn): NodeDetails {
  const [camera, light] = ['Camera', 'Light'].map(
    (type) => model.linked('NodeAttribute', type).at(0) ?? (model.subtype === type ? model : undefined),
  );
  // These are the views of the program's own window.
  if (camera && !model.name.startsWith('Producer ')) return { camera: readCamera(camera, unit, exporter) };
  const read = light && readLight(light, unit, exporter);
  if (light && !read) warn('area and volume lights are left out');
  return { light: read };
}

const positive = (value: number, usual: number): number => (value > 0 && value < Infinity ? value : usual);

function readCamera(source: FbxObject, unit: number, { isBlender }: Exporter): Camera {
  const size = (name: string, usual: number): number => positive(source.number(name, usual), usual);
  const near = unit * size('NearPlane', 10);
  const common = { name: source.name, near, far: Math.max(2 * near, unit * size('FarPlane', 4000)) };
  const [filmWidth, filmHeight] = [size('FilmWidth', 0.816), size('FilmHeight', 0.612)];
  const aspect = aspectOf(source) ?? filmWidth / filmHeight;
  const gate = source.number('GateFit', 0);
  const fitsWidth = gate === GATE.horizontal || gate === (aspect > filmWidth / filmHeight ? GATE.fill : GATE.overscan);

  if (source.number('CameraProjectionType', 0) === 1) {
    // Blender writes the width itself, and leaves it in metres.
    const half = (size('OrthoZoom', 1) * (isBlender ? 1 : ORTHO_WIDTH * unit)) / 2;
    const halfHeight = fitsWidth ? half / aspect : half;
    return { ...common, type: 'orthographic', halfWidth: halfHeight * aspect, halfHeight };
  }
  const mode = source.number('ApertureMode', APERTURE.vertical);
  const tangentOf = (name: string): number => Math.tan((Math.min(179, size(name, 40)) * DEGREE) / 2);
  let tangent = ((fitsWidth ? filmWidth / aspect : filmHeight) * MILLIMETRES_AN_INCH) / size('FocalLength', 35) / 2;
  if (mode === APERTURE.both) tangent = tangentOf('FieldOfViewY');
  if (mode === APERTURE.horizontal) tangent = tangentOf('FieldOfView') / aspect;
  if (mode === APERTURE.vertical) tangent = tangentOf('FieldOfView');
  return { ...common, type: 'perspective', verticalAngle: 2 * Math.atan(tangent), aspect };
}

function aspectOf(source: FbxObject): number | undefined {
  const [width, height] = ['Width', 'Height'].map((side) =>
    source.number(`Aspect${side}`, source.number(`Aspect${side[0]}`, 0)),
  );
  const mode = source.number('AspectRatioMode', ASPECT.window);
  const ratio = mode === ASPECT.widthAndRatio ? 1 / height : mode === ASPECT.ratioAndHeight ? width : width / height;
  return positive(ratio, 0) || undefined;
}

function readLight(source: FbxObject, unit: number, { isPrincipled }: Exporter): Light | undefined {
  const type = LIGHT_TYPES[source.number('LightType', 0)] as Light['type'] | undefined;
  if (!type) return undefined;
  const level = source.number('CastLight', 1) === 0 ? 0 : source.number('Intensity', 100) / 100;
  const intensity = level * (isPrincipled ? blenderLightUnit(type) : 1);
  // Blender's defaults for lights may be its camera's, whose colour is grey.
  const colour = source.has('Color') ? source.numbers('Color', [1, 1, 1]) : [1, 1, 1];
  const light: Light = { name: source.name, type, colour: colour as Rgb, intensity };
  if (source.number('EnableFarAttenuation', 0) !== 0) light.range = unit * source.number('FarAttenuationEnd', 0);
  if (type === 'spot') {
    const inner = source.number('InnerAngle', source.number('HotSpot', 0));
    const outer = source.number('OuterAngle', source.number('Cone angle', 45));
    // Maya's penumbra may lie inside its cone.
    light.cone = coneOf(Math.min(inner, outer), Math.max(inner, outer));
  }
  return light;
}
