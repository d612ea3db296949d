// Debian's assimp-testmodels, against Debian's assimp.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'pathe';
import { expect, test } from 'vitest';
import { InputError } from '../../core/diagnostic.ts';
import { readFbxUnit } from '../../core/formats/fbx/unit.ts';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import { boundsOf, diagonalOf, type Bounds } from '../../core/model/bounds.ts';
import { summarise } from '../../core/checks/summary.ts';
import { DiskFiles } from '../../pipeline/files/disk-files.ts';
import { convert } from '../../pipeline/library/convert.ts';
import { ensureTangents, openModel } from '../../pipeline/open/open-model.ts';
import { tempFolder } from '../support/files.ts';
import { exported, validationErrors } from '../support/glb.ts';

const MODELS = '/usr/share/assimp/models';
const FILES = readdirSync(MODELS, { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.(gltf|glb|fbx|dae|3ds|stl|ply|obj)$/i.test(file))
  .sort();
/** Broken on purpose. assimp makes something of a few. */
const INVALID =
  /^invalid\/|IndexOutOfRange|IncorrectVertexArrays|MissingBin|RecursiveNodes|BoxWithInfinites|number_formats/;
/** These have no mesh, and assimp draws their nodes instead. */
const NO_MESH = /Collada\/(cameras|lights)\.dae/;

/** assimp writes the triangles of every instance, in world space, to a text STL. */
function askAssimp(file: string, output: string) {
  const { status, error } = spawnSync('assimp', ['export', resolve(MODELS, file), output, '-fstl', '-tri', '-ptv']);
  if (error) throw error;
  if (status !== 0) return undefined;
  const facets = readFileSync(output, 'utf8').matchAll(/outer loop\s+vertex(.*)\s+vertex(.*)\s+vertex(.*)/g);
  const corners = [...facets].flatMap((facet) => facet.slice(1).join('').trim().split(' ').map(Number));
  // assimp leaves an FBX in its own unit.
  const unit = /\.fbx$/i.test(file) ? readFbxUnit(readFileSync(join(MODELS, file)), file) : 1;
  return corners.length > 0
    ? { triangles: corners.length / 9, bounds: boundsOf(Float32Array.from(corners, (value) => unit * value)) }
    : undefined;
}

const open = (file: string) =>
  openModel({ origin: 'disk', path: join(MODELS, file), choices: [] }, new DiskFiles()).then(
    ({ model }) => model,
    (error: unknown) => {
      if (error instanceof InputError) return undefined;
      throw error;
    },
  );

const areAlike = (ours: Bounds, theirs: Bounds) =>
  (['min', 'max'] as const).every((end) =>
    ours[end].every((value, axis) => Math.abs(value - theirs[end][axis]) <= 1e-3 * diagonalOf(theirs)),
  );

test("valid models give assimp's triangle count and bounds, and a valid GLB", async () => {
  const folder = tempFolder();
  const [compared, otherCount, otherBounds, glbErrors]: string[][] = [[], [], [], []];
  for (const file of FILES.filter((each) => !INVALID.test(each) && !NO_MESH.test(each))) {
    const [model, theirs] = [await open(file), askAssimp(file, join(folder, 'out.stl'))];
    const ours = model && summarise(readBin(writeBin(model)));
    const glb = model && (await exported(await ensureTangents({ model }), join(folder, 'out.glb')));
    if (glb) glbErrors.push(...(await validationErrors(glb.bytes)).slice(0, 1).map((error) => `${file}: ${error}`));
    if (!theirs) continue;
    compared.push(file);
    if (ours?.triangles !== theirs.triangles) otherCount.push(file);
    else if (!areAlike(ours.bounds, theirs.bounds)) otherBounds.push(file);
  }
  expect(compared.length).toBeGreaterThan(100);
  expect(glbErrors).toEqual([]);
  expect(otherCount).toEqual([]);
  expect(otherBounds).toEqual([
    // assimp does not turn the child of a camera with it, so it is not where the file's own vertices lie.
    '3DS/CameraRollAnimWithChildObject.3ds',
    // assimp's export ignores the joints of a skin.
    'Collada/box_nested_animation.dae',
    'FBX/animation_with_skeleton.fbx',
    // It leaves this Z-up file on its back.
    'FBX/embedded_ascii/box.FBX',
    // It takes this glTF 1 file's wheels below the ground.
    'glTF/CesiumMilkTruck/CesiumMilkTruck.gltf',
    // A skin again.
    'glTF2/simple_skin/simple_skin.gltf',
  ]);
}, 180_000);

// The engines that make levels from names read a GLB with assimp, which looks only in the scene.
test.each([false, true])('assimp finds each level of detail in its place, with msftLod %s', async (msftLod) => {
  const [source, folder] = ['glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb', tempFolder()];
  const output = join(folder, 'engine.glb');
  const { converted } = await convert([join(MODELS, source)], output, { lods: '50%', msftLod });
  const [first, lower] = converted[0].levels!.map(({ triangles }) => triangles);
  const [before, after] = [source, output].map((file) => askAssimp(file, join(folder, 'out.stl'))!);
  expect(after.triangles).toBe(msftLod ? first : first + lower);
  expect(areAlike(after.bounds, before.bounds)).toBe(true);
  expect(spawnSync('assimp', ['info', output, '-r']).stdout.includes('_LOD1 (mesh')).toBe(!msftLod);
});

test.each(FILES.filter((file) => INVALID.test(file)))('%s gives a clean error', async (file) => {
  expect(await open(file)).toBeUndefined();
});
