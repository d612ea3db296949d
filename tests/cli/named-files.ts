import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from '../../core/effects/agal/assembly/bytecode.ts';
import { readPrograms } from '../../core/effects/agal/read-programs.ts';
import { luaEffect, PROJECT } from '../effects/lua-project.ts';
import { aseMap, squareAse } from '../support/ase.ts';
import { REPOSITORY } from '../support/cli.ts';
import { gltf } from '../support/gltf.ts';
import { solidPng } from '../support/pictures.ts';

const read = (path: string) => readFileSync(join(REPOSITORY, path));

/** It takes a corner of its map, so that the large bakes of the docs cost little. */
const SHIP = squareAse(aseMap('MAP_DIFFUSE', 'hull.png'), {
  uvs: [
    [0, 0],
    [0.02, 0],
    [0.02, 0.02],
    [0, 0.02],
  ],
});
const TRIANGLE = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt .02 0\nvt 0 .02\nf 1/1 2/2 3/3\n';
const IMAGE = solidPng(200, 100, 50);
const FOG = read('assets/effects/fog.agal');
const FX = `float4x4 matWorldViewProj; texture entSkin2; sampler bump = sampler_state { Texture = <entSkin2>; };
  float4 place(float4 at : POSITION) : POSITION { return mul(at, matWorldViewProj); }
  float4 shade() : COLOR { return tex2D(bump, 0); }
  technique Textured { pass p { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }`;
const FLEET = 'material Fleet/Hull\n{\ntechnique\n{\npass\n{\ndiffuse 1 0 0\n}\n}\n}\n';
const IMAGES = ['hull', 'art/hull', 'marble', 'normals', 'colour', 'bump', 'control', 'lamps', 'reel'];

/** Enough triangles for levels of detail, and too few for `--triangles 5000` to bake. */
function hillPly(cells: number) {
  const grid = (side: number) => Array.from({ length: side ** 2 }, (_, at) => [at % side, Math.floor(at / side)]);
  const vertices = grid(cells + 1).map(([x, y]) => `${x} ${y} ${(x * y) / cells}`);
  const faces = grid(cells)
    .map(([x, y]) => y * (cells + 1) + x)
    .map((at) => `4 ${at} ${at + 1} ${at + cells + 2} ${at + cells + 1}`);
  const header = `ply\nformat ascii 1.0\nelement vertex ${vertices.length}\nproperty float x\nproperty float y\nproperty float z
element face ${faces.length}\nproperty list uchar int vertex_indices\nend_header`;
  return [header, ...vertices, ...faces, ''].join('\n');
}

/** The files that the commands of the docs and of the help speak of. */
export const NAMED_FILES = {
  'ship.ase': SHIP,
  'art/ship.ase': SHIP,
  'statue.ply': hillPly(40),
  'ship_low.obj': TRIANGLE,
  'ship_high.obj': TRIANGLE,
  ...Object.fromEntries(IMAGES.map((name) => [`${name}.png`, IMAGE])),
  'fog.agal': FOG,
  'fog.bytes': Uint8Array.from(encode(readPrograms(FOG, 'fog.agal').shaders).bytes),
  'effects/fog.agal': FOG,
  'Water.as': 'class Water { const V:String = "m44 op, va0, vc0"; const F:String = "mov oc, fc0"; }',
  'toon.fx': FX,
  'bump.fx': FX,
  'listing.txt': FX,
  ...PROJECT,
  'MyGame_/Content/Effects/glow.effect': luaEffect(),
  'glow.effect': luaEffect(),
  'ship.gltf': gltf(),
  'ship.mesh': read('tests/formats/ogre/arm-1.100.mesh'),
  'arm.skeleton': read('tests/formats/ogre/arm.skeleton'),
  'Fleet.material': FLEET,
  'media/Fleet.material': FLEET,
};
