import { MathUtils, Vector3 } from 'three';
import { linearToSrgb } from '../../../core/model/colour.ts';
import type { Triangle } from '../modelling/mesh.ts';
import { rasterise } from '../unwrap/rasterise.ts';
import { Canvas } from './canvas.ts';
import { FINISHES } from './finishes.ts';
import { paintLivery } from './livery.ts';
import { Paint } from './paint.ts';
import { findCreases, surveyor, uvToWorld } from './spots.ts';
import { weather } from './weathering.ts';

/** Samples along each side of a texel. */
const SUPERSAMPLING = 3;

/** The distance over which slopes are measured: about half a texel, so that thin grooves do not alias. */
const SLOPE_STEP = 0.025;

/** Steps in the height, as between two sheets, would otherwise sparkle. */
const STEEPEST = 1;

/** Paints the five maps. Returns their RGB bytes by the suffix of their file names. */
export function paintMaps(triangles: Triangle[], size: number): [suffix: string, bytes: Uint8ClampedArray][] {
  const [diffuse, emissive] = [new Canvas(size, linearToSrgb), new Canvas(size, linearToSrgb)];
  const [misc, specular] = [new Canvas(size), new Canvas(size)];
  const normals = new Canvas(size, (value) => value / 2 + 0.5);
  const creases = findCreases(triangles);
  const samples = size * SUPERSAMPLING;

  for (const triangle of triangles) {
    const { finish } = triangle.face;
    const spotAt = surveyor(triangle, creases);
    const toWorld = uvToWorld(triangle);
    // The frame that MikkTSpace gives a flat face.
    const tangent = new Vector3().setFromMatrix3Column(toWorld, 0).normalize();
    const bitangent = triangle.normal.clone().cross(tangent);

    const corners = triangle.uvs.map((uv) => uv.clone().multiplyScalar(samples));
    rasterise(corners, 0, (x, y) => {
      const spot = spotAt(new Vector3((x + 0.5) / samples, (y + 0.5) / samples, 1).applyMatrix3(toWorld));
      const paint = new Paint();
      FINISHES[finish](paint, spot);
      const [alongU, alongV] = [tangent, bitangent].map((direction) => {
        const beside = new Paint();
        FINISHES[finish](beside, spotAt(spot.position.clone().addScaledVector(direction, SLOPE_STEP)));
        return MathUtils.clamp((paint.height - beside.height) / SLOPE_STEP, -STEEPEST, STEEPEST);
      });
      if (finish === 'armour') paintLivery(paint, spot);
      weather(paint, spot);

      const texel = Math.floor(y / SUPERSAMPLING) * size + Math.floor(x / SUPERSAMPLING);
      const length = Math.hypot(alongU, alongV, 1);
      diffuse.add(texel, paint.colour.r, paint.colour.g, paint.colour.b);
      emissive.add(texel, paint.glow.r, paint.glow.g, paint.glow.b);
      misc.add(texel, paint.primary, paint.secondary, paint.dirt);
      specular.add(texel, paint.specular, paint.specular, paint.specular);
      normals.add(texel, alongU / length, alongV / length, 1 / length);
    });
  }
  const maps = { '': diffuse, _misc: misc, _n: normals, _s: specular, _e: emissive };
  return Object.entries(maps).map(([suffix, canvas]) => [suffix, canvas.toBytes()]);
}
