// Times an AO baker against Embree and Blender Cycles at equal error. See README.md.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { compare, readGrey } from './compare.mjs';
import { writeScene } from './scenes.mjs';

const USAGE = `usage: node run.mjs --scene ship|organic|interior|large (--baker 'CMD {obj} {png} {size} {maxdist}' | --rmse E)
  [--seed 1] [--size 1024] [--maxdist 10%|inf|UNITS] [--mindist 0] [--threads N] [--repeat 3] [--budget SECONDS]
  [--quick] [--full] [--no-blender] [--json]      or: node run.mjs --selftest`;
const here = dirname(fileURLToPath(import.meta.url));
const cache = resolve(process.env.AO_YARDSTICK_CACHE ?? join(os.homedir(), '.cache', 'ao-yardstick'));
const quote = (x) => `'${String(x).replaceAll("'", "'\\''")}'`;
const version = (...files) =>
  createHash('sha1')
    .update(files.map((f) => fs.readFileSync(join(here, f))).join())
    .digest('hex')
    .slice(0, 8);
const fastest = (runs) => runs.reduce((a, b) => (b.wall < a.wall ? b : a));

/** Runs a shell command; returns its output and the wall and CPU seconds of the whole process tree. */
function timed(command) {
  const run = spawnSync('bash', ['-c', `TIMEFORMAT=$'\\n%3R %3U %3S'; time (${command}\n)`], {
    encoding: 'utf8',
    maxBuffer: 1e9,
  });
  if (run.status !== 0) throw new Error(`failed: ${command}\n${run.stderr}`);
  const [wall, user, system] = run.stderr.trim().replaceAll(',', '.').split('\n').pop().split(' ').map(Number);
  return { wall, cpu: user + system, stdout: run.stdout };
}
function tool(words, options) {
  const { stdout, ...times } = timed(
    [...words, ...Object.entries(options).flatMap(([k, v]) => [`--${k}`, v])].map(quote).join(' '),
  );
  return { ...times, ...JSON.parse(stdout) };
}

/** Result of make(), kept as JSON in the cache. */
function cached(name, make) {
  const path = join(cache, `${name}.json`);
  if (!fs.existsSync(path)) {
    console.error(`making ${name}`);
    fs.writeFileSync(path, JSON.stringify(make() ?? null));
  }
  return JSON.parse(fs.readFileSync(path));
}

function embreeBaker() {
  const name = `embree-${version('embree_bake.cpp')}`,
    path = join(cache, name);
  cached(name, () =>
    timed(
      `g++ -std=c++17 -O3 -march=native -fno-math-errno -fopenmp-simd -pthread ${quote(join(here, 'embree_bake.cpp'))} -o ${quote(path)} -lembree3 -lz`,
    ),
  );
  return (obj, png, options) => tool([path, obj, png], options);
}
const blender = (obj, png, options) => tool(['python3', join(here, 'blender_bake.py'), obj, png], options);

/** Climbs a ladder of ray counts until the error meets the target, then interpolates (or extrapolates) in log-log. */
function raysFor(target, ladder, errorAt) {
  const seen = [];
  for (const rays of ladder) if (seen.push({ rays, ...errorAt(rays) }) > 1 && seen.at(-1).rmse <= target) break;
  const [a, b] = seen.slice(-2),
    slope = Math.log(b.rmse / a.rmse) / Math.log(b.rays / a.rays);
  const rays = Math.max(1, Math.min(4096, Math.round(b.rays * (target / b.rmse) ** (1 / slope)) || 1));
  return { rays, raysExtrapolated: b.rmse > target, ladder: seen };
}

/** Times bake(rays) now; when that would outlast the budget, times fewer rays and extends the line. */
function timeAt(rays, budget, bake) {
  const one = bake(1),
    few = Math.min(rays, 8),
    some = bake(few);
  const affordable = Math.min(rays, Math.floor((budget * (few - 1)) / Math.max(1e-3, some.wall - one.wall)));
  const [n, most] = affordable > few ? [affordable, bake(affordable)] : [few, some];
  const extend = (key) => (n === rays ? most[key] : most[key] + ((most[key] - one[key]) * (rays - n)) / (n - 1));
  return { wall: extend('wall'), cpu: extend('cpu'), bake: extend('bake'), timedRays: n };
}

function measure(o, scratch) {
  const number = (name, text, min, whole = true) => {
    if (text === '' || !(Number(text) >= min) || (whole && !Number.isInteger(Number(text))))
      throw new Error(`bad --${name}\n${USAGE}`);
    return Number(text);
  };
  const size = number('size', o.size ?? (o.quick ? 256 : 1024), 16),
    seed = number('seed', o.seed ?? 1, 0);
  const threads = number('threads', o.threads ?? os.availableParallelism(), 1),
    repeat = number('repeat', o.repeat ?? 3, 1);
  const budget = number('budget', o.budget ?? (o.quick ? 8 : 120), 0, false);
  const model = `${o.scene}-${seed}-${version('scenes.mjs')}`,
    obj = join(cache, `${model}.obj`),
    png = join(scratch, 'out.png');
  const scene = cached(model, () => writeScene(o.scene, seed, obj));
  const distance = (name, text) =>
    text === 'inf'
      ? 2 * Math.ceil(scene.diagonal)
      : +(number(name, text.replace(/%$/, ''), 0, false) * (text.endsWith('%') ? scene.diagonal / 100 : 1)).toPrecision(
          5,
        );
  const mindist = distance('mindist', o.mindist ?? '0'),
    maxdist = distance('maxdist', o.maxdist ?? '10%');
  if (mindist >= maxdist) throw new Error('--mindist must be below --maxdist');

  const embree = embreeBaker(),
    common = { size, mindist, maxdist },
    sample = o.full ? 0 : 65536;
  const key = [model, size, mindist, maxdist, sample, version('embree_bake.cpp')].join('-');
  const files = { obj, reference: join(cache, `${key}.png`), mask: join(cache, `${key}-mask.png`) };
  cached(key, () =>
    embree(obj, files.reference, { ...common, sample, rays: 4096, bits: 16, seed: 1, mask: files.mask }),
  );
  const reference = readGrey(files.reference),
    mask = readGrey(files.mask);
  const result = { scene: o.scene, seed, ...scene, ...common, threads, files };

  if (o.baker) {
    const fields = { obj, png, threads, ...common },
      command = o.baker.replace(/\{(\w+)\}/g, (all, k) => (k in fields ? quote(fields[k]) : all));
    const { wall, cpu } = fastest(
      Array.from({ length: repeat }, () => {
        fs.rmSync(png, { force: true });
        return timed(command);
      }),
    );
    if (!fs.existsSync(png)) throw new Error('the baker wrote nothing to {png}');
    result.candidate = { wall, cpu, ...compare(png, reference, mask) };
  }
  const target = (result.rmse = result.candidate?.rmse ?? number('rmse', o.rmse, 1e-4, false));

  const need = raysFor(
    target,
    Array.from({ length: 12 }, (_, i) => 2 << i),
    (rays) =>
      cached(`${key}-embree${rays}`, () => {
        embree(obj, png, { ...common, sample, rays });
        return compare(png, reference, mask);
      }),
  );
  // Embree is timed with full packets, then its tracing time is scaled to the exact count.
  const whole = need.rays < 32 ? need.rays : 16 * Math.round(need.rays / 16),
    runs = [];
  do runs.push(embree(obj, png, { ...common, threads, rays: whole }));
  while (runs.length < repeat && runs[0].wall * runs.length < budget);
  const best = fastest(runs),
    extra = best.trace * (need.rays / whole - 1),
    scale = 1 + extra / best.wall;
  result.embree = { ...need, wall: best.wall * scale, cpu: best.cpu * scale, bake: best.bake + extra };

  if (!o['no-blender'] && mindist === 0) {
    const need = raysFor(target, size > 512 ? [4, 16, 64] : [4, 16, 64, 256], (rays) =>
      cached(`${key}-blender${rays}-${version('blender_bake.py')}`, () => {
        const [a, b] = [1, 2].map((seed) => {
          blender(obj, png, { size, maxdist, rays, seed });
          return readGrey(png);
        });
        return { rmse: compare(a, b, mask).rmse / Math.SQRT2, againstReference: compare(a, reference, mask) };
      }),
    );
    result.blender = {
      ...need,
      ...timeAt(need.rays, budget, (rays) => blender(obj, png, { size, maxdist, threads, rays })),
    };
  }
  if (result.candidate)
    for (const rival of [result.embree, result.blender].filter(Boolean))
      rival.ratio = { wall: rival.wall / result.candidate.wall, cpu: rival.cpu / result.candidate.cpu };
  return result;
}

function print(r) {
  const times = (t) => `${t.wall.toFixed(2)} s wall, ${t.cpu.toFixed(2)} s cpu`,
    errors = (e) => `rmse ${e.rmse.toFixed(4)}, bias ${e.bias.toFixed(4)}, p99.9 ${e.p999.toFixed(3)}`;
  console.log(
    `${r.scene} seed ${r.seed}: ${r.triangles} triangles, ${r.size}x${r.size}, distance ${r.mindist}..${r.maxdist}, ${r.threads} thread(s)`,
  );
  if (r.candidate) console.log(`candidate  ${times(r.candidate)}; ${errors(r.candidate)}`);
  for (const name of ['embree', 'blender']) {
    const t = r[name],
      top = t?.ladder.at(-1);
    if (!t) continue;
    console.log(
      `${name.padEnd(10)} ${times(t)} (bake only ${t.bake.toFixed(2)} s) at ${t.rays} rays${t.raysExtrapolated ? ' (count extrapolated)' : ''}` +
        `${t.timedRays < t.rays ? ` (time extended from ${t.timedRays} rays)` : ''}`,
    );
    console.log(`           against the reference at ${top.rays} rays: ${errors(top.againstReference ?? top)}`);
    if (t.ratio)
      console.log(
        `           candidate speed-up at equal rmse: ${t.ratio.wall.toFixed(2)}x wall, ${t.ratio.cpu.toFixed(2)}x cpu`,
      );
  }
}

/** A 2x2 floor (u along x, v along z) under or beside huge occluders, where AO has a closed form. */
function selftest(o, scratch) {
  const obj = join(scratch, 'case.obj'),
    png = join(scratch, 'case.png'),
    size = 16,
    embree = embreeBaker();
  const wall = (s) => (s >= 1 ? 1 : 1 - (Math.acos(s) - s * Math.sqrt(1 - s * s)) / Math.PI); // s = distance / maxdist
  const ceiling = ['-20 1 -20', '20 1 -20', '0 1 20'];
  const cases = [
    ['ceiling', ceiling, { maxdist: 2 }, () => 1 / 4],
    ['ceiling, mindist', ceiling, { mindist: 1.25, maxdist: 2 }, () => 1 / 4 + 1 - 1 / 1.25 ** 2],
    ['wall at u = 0', ['0 -9 -20', '0 -9 20', '0 20 0'], { maxdist: 1.5 }, (x) => wall((2 * (x + 0.5)) / size / 1.5)],
    [
      'wall at v = 0',
      ['-20 -9 0', '20 -9 0', '0 20 0'],
      { maxdist: 1.5 },
      (_, y) => wall((2 * (size - y - 0.5)) / size / 1.5),
    ],
  ];
  for (const [name, occluder, distances, exact] of cases) {
    fs.writeFileSync(
      obj,
      ['0 0 0', '0 0 2', '2 0 2', '2 0 0', ...occluder].map((p) => `v ${p}\n`).join('') +
        'vt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\nvn 0 1 0\nf 1/1/1 2/2/1 3/3/1\nf 1/1/1 3/3/1 4/4/1\nf 5/1/1 6/1/1 7/1/1\n',
    );
    const image = (at) => ({
      width: size,
      height: size,
      values: new Float32Array(size * size).map((_, i) => at(i % size, Math.floor(i / size))),
    });
    const bakers = [0, 1, 2].map((mode) => [`embree mode ${mode}`, embree, { mode, bits: 16 }, 0.002]);
    if (!o['no-blender'] && !distances.mindist) bakers.push(['blender', blender, {}, 0.006]);
    for (const [baker, bake, options, limit] of bakers) {
      bake(obj, png, { size, rays: 4096, ...distances, ...options });
      const { rmse, bias } = compare(
        png,
        image(exact),
        image(() => 1),
      );
      console.log(
        `${rmse < limit ? 'ok  ' : 'FAIL'} ${name}, ${baker}: rmse ${rmse.toFixed(5)}, bias ${bias.toFixed(5)}`,
      );
      if (!(rmse < limit)) process.exitCode = 1;
    }
  }
}

const scratch = fs.mkdtempSync(join(os.tmpdir(), 'ao-yardstick-'));
try {
  const ofType = (type, names) => Object.fromEntries(names.split(' ').map((name) => [name, { type }]));
  const o = parseArgs({
    options: {
      ...ofType('string', 'scene seed size baker rmse mindist maxdist threads repeat budget'),
      ...ofType('boolean', 'quick full no-blender json selftest'),
    },
  }).values;
  fs.mkdirSync(cache, { recursive: true });
  if (o.selftest) selftest(o, scratch);
  else if (!o.scene || !(o.baker || o.rmse)) throw new Error(USAGE);
  else if (o.json) console.log(JSON.stringify(measure(o, scratch)));
  else print(measure(o, scratch));
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
} finally {
  fs.rmSync(scratch, { recursive: true });
}
