import {
  BoxGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Shape,
  SphereGeometry,
  Vector2,
  Vector3,
  type BufferGeometry,
} from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import {
  ARCH,
  BULB_RADIUS,
  BULBS,
  DECK,
  DEPTH,
  FLANK,
  FLOOR,
  REELS,
  SKIN_SIZE,
  stripOf,
  TRAY,
  WINDOW,
  type Box,
  type Finish,
} from './layout.ts';

/** Parts are built in texels: x as on the skin, y as its negative, and z forward from the front. */
interface Corner {
  position: Vector3;
  normal: Vector3;
  own: Vector2;
}

/** Gives a corner's texel. `facing` is its triangle's normal. */
type Mapping = (corner: Corner, facing: Vector3) => number[];
type Part = [name: string, geometry: BufferGeometry, mapping: Mapping];

const TEXELS_A_METRE = 500;
const FASCIA = 90;

const front: Mapping = ({ position }) => [position.x, -position.y];

function plain(finish: Finish): Mapping {
  const { x, y, width, height } = stripOf(finish);
  return ({ normal }) => [x + width / 2, y + height * (0.5 - 0.4 * normal.y + 0.05 * normal.x)];
}

function frontOr(other: Mapping): Mapping {
  return (corner, facing) => (facing.z > 0.5 ? front : other)(corner, facing);
}

const flank: Mapping = (corner, facing) => {
  const { y, z } = corner.position;
  return Math.abs(facing.x) > 0.999 ? [FLANK.x - z, -y - ARCH.y] : plain('red')(corner, facing);
};

function arch(radius: number): Shape {
  return new Shape()
    .moveTo(ARCH.x + radius, 30 - FLOOR)
    .lineTo(ARCH.x + radius, -ARCH.y)
    .absarc(ARCH.x, -ARCH.y, radius, 0, Math.PI)
    .lineTo(ARCH.x - radius, 30 - FLOOR);
}

function rectangle({ x, y, width, height }: Box): Shape {
  return new Shape()
    .moveTo(x, -y)
    .lineTo(x + width, -y)
    .lineTo(x + width, -y - height)
    .lineTo(x, -y - height);
}

/** Its front is at z = 0. */
function slab(shape: Shape, depth: number, bevel: number): BufferGeometry {
  const bevels = { bevelSize: bevel, bevelThickness: bevel, bevelOffset: -bevel, bevelSegments: 2 };
  const geometry = new ExtrudeGeometry(shape, { depth: depth - 2 * bevel, curveSegments: 14, ...bevels });
  return toCreasedNormals(geometry.translate(0, 0, bevel - depth), 0.3);
}

function deck(): BufferGeometry {
  const side = new Shape().moveTo(-10, 0).lineTo(96, -66).lineTo(96, -DECK.height).lineTo(-10, -DECK.height);
  return slab(side, DECK.width, 5)
    .rotateY(-Math.PI / 2)
    .translate(DECK.x, -DECK.y, 0);
}

function reel(gradient: Box, at: number): Part {
  const [radius, sweep] = [150, 1.64];
  const drum = new CylinderGeometry(radius, radius, 130, 16, 1, true, -sweep / 2, sweep)
    .rotateZ(-Math.PI / 2)
    .translate(ARCH.x + 140 * (at - 1), -WINDOW.y - WINDOW.height / 2, -radius - 12);
  const { x, y, width, height } = gradient;
  return [`reel${at + 1}`, drum, ({ own }) => [x + 0.5 + own.y * (width - 1), y + 0.5 + own.x * (height - 1)]];
}

function lever(): Part[] {
  const [x, y, z] = [ARCH.x + ARCH.radius + 38, -640, -170];
  const raised = (geometry: BufferGeometry, by: number): BufferGeometry =>
    geometry.translate(0, by, 0).rotateX(0.22).translate(x, y, z);
  return [
    ['hub', new CylinderGeometry(36, 48, 70, 20).rotateZ(-Math.PI / 2).translate(x - 14, y, z), plain('chrome')],
    ['lever', raised(new CylinderGeometry(8, 12, 300, 10), 150), plain('chrome')],
    ['knob', raised(new SphereGeometry(34, 16, 10), 320), plain('red')],
  ];
}

function parts(): Part[] {
  const fascia = arch(ARCH.radius);
  fascia.holes.push(rectangle(WINDOW), rectangle(TRAY));
  const plinth = rectangle({ x: 4, y: FLOOR - 40, width: 552, height: 40 });
  const lip = rectangle({ x: TRAY.x - 10, y: TRAY.y + TRAY.height - 14, width: TRAY.width + 20, height: 24 });
  const payLine = new BoxGeometry(WINDOW.width, 2.5, 2).translate(ARCH.x, -WINDOW.y - WINDOW.height / 2, -8);
  const bulb = (): BufferGeometry => new SphereGeometry(BULB_RADIUS, 12, 4, 0, 2 * Math.PI, 0, Math.PI / 2);
  return [
    ['fascia', slab(fascia, FASCIA, 8), frontOr(plain('gold'))],
    ['body', slab(arch(ARCH.radius - 8), DEPTH - FASCIA + 8, 8).translate(0, 0, 8 - FASCIA), frontOr(flank)],
    ['plinth', slab(plinth, DEPTH + 70, 8).translate(0, 0, 56), plain('black')],
    ['deck', deck(), frontOr(plain('chrome'))],
    ['tray', slab(lip, 48, 7).translate(0, 0, 44), plain('chrome')],
    ['pay_line', payLine, plain('red')],
    ...BULBS.map(({ x, y }, at): Part => [
      `lamp${at + 1}`,
      bulb()
        .rotateX(Math.PI / 2)
        .translate(x, -y, 0),
      front,
    ]),
    ...REELS.map(reel),
    ...lever(),
  ];
}

function cornersOf(indexed: BufferGeometry): Corner[] {
  const { position, normal, uv } = (indexed.index ? indexed.toNonIndexed() : indexed).attributes;
  return Array.from({ length: position.count }, (_, at) => ({
    position: new Vector3().fromBufferAttribute(position, at),
    normal: new Vector3().fromBufferAttribute(normal, at),
    own: new Vector2(uv.getX(at), uv.getY(at)),
  }));
}

/** The cabinet as an OBJ file, in metres, standing on the origin. */
export function writeCabinet(library: string, material: string): string {
  const lists = { v: new Map<string, number>(), vt: new Map<string, number>(), vn: new Map<string, number>() };
  const lines = [`mtllib ${library}`];
  function indexOf(kind: keyof typeof lists, numbers: number[]): number {
    const line = `${kind} ${numbers.map((number) => Number(number.toFixed(kind === 'vt' ? 6 : 4))).join(' ')}`;
    const index = lists[kind].get(line) ?? lists[kind].size + 1;
    if (index > lists[kind].size) lines.push(line);
    lists[kind].set(line, index);
    return index;
  }
  for (const [name, geometry, mapping] of parts()) {
    lines.push(`o ${name}`, `usemtl ${material}`);
    const corners = cornersOf(geometry);
    for (let at = 0; at < corners.length; at += 3) {
      const triangle = corners.slice(at, at + 3);
      const [a, b, c] = triangle.map(({ position }) => position.clone());
      const facing = b.sub(a).cross(c.sub(a)).normalize();
      const face = triangle.map((corner) => {
        const [u, v] = mapping(corner, facing);
        const position = new Vector3(-ARCH.x, FLOOR, DEPTH / 2).add(corner.position).divideScalar(TEXELS_A_METRE);
        const uv = [u / SKIN_SIZE, 1 - v / SKIN_SIZE];
        return [indexOf('v', position.toArray()), indexOf('vt', uv), indexOf('vn', corner.normal.toArray())].join('/');
      });
      lines.push(`f ${face.join(' ')}`);
    }
  }
  return `${lines.join('\n')}\n`;
}
