import fc from 'fast-check';
import { Box2, Euler, Matrix4, Quaternion, Vector2, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { eyeFor } from '../../renderer/viewport/outline.ts';
import { cloudOf, reachOf } from '../../runtime/reach.ts';

const between = (min: number, max: number) =>
  fc.integer({ min: 100 * min, max: 100 * max }).map((value) => value / 100);
const three = (min: number, max: number) => fc.tuple(between(min, max), between(min, max), between(min, max));
const turn = three(-3, 3).map((angles) => new Quaternion().setFromEuler(new Euler(...angles)));
const matrix = fc
  .tuple(three(-3, 3), turn, three(0.1, 5), fc.constantFrom(1, -1))
  .map(([place, by, scale, side]) =>
    new Matrix4().compose(new Vector3(...place), by, new Vector3(...scale).multiplyScalar(side)),
  );
const CORNER = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const cloud = fc.array(three(-2, 2)).map((points) => cloudOf(Float32Array.from([...CORNER, ...points.flat()])));
const some = <Value>(each: fc.Arbitrary<Value>) => fc.array(each, { minLength: 1, maxLength: 3 });
const outline = some(fc.record({ clouds: some(fc.record({ cloud, matrix })), matrix }));

test('any outline, seen from any sides, is centred and spans 86% of the tighter direction', () => {
  fc.assert(
    fc.property(outline, some(turn), between(0.3, 2), between(0.3, 2), (objects, turns, across, up) => {
      const clouds = objects.flatMap((object) =>
        object.clouds.map((placed) => ({ ...placed, matrix: object.matrix.clone().multiply(placed.matrix) })),
      );
      const { sphere } = reachOf(clouds);
      const slopes: [number, number] = [0.3, 0.3 * (across / up)];
      const eye = eyeFor(objects, sphere, turns, slopes);
      const box = new Box2();
      for (const by of turns) {
        for (const placed of clouds) {
          for (let at = 0; at < placed.cloud.positions.length; at += 3) {
            const point = new Vector3().fromArray(placed.cloud.positions, at).applyMatrix4(placed.matrix);
            const { x, y, z } = point.sub(sphere.center).applyQuaternion(by.clone().invert()).sub(eye);
            box.expandByPoint(new Vector2(x / -z / slopes[0], y / -z / slopes[1]));
          }
        }
      }
      expect(box.getCenter(new Vector2()).length()).toBeLessThan(0.01);
      expect(Math.max(...box.getSize(new Vector2())) / 2).toBeCloseTo(0.86, 2);
    }),
  );
});
