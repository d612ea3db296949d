// Deterministic test scenes: node scenes.mjs <ship|organic|interior|large> <seed> <out.obj>
import { openSync, writeSync, closeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const TAU = 2 * Math.PI,
  X = [1, 0, 0],
  Y = [0, 1, 0],
  Z = [0, 0, 1];
const add = (a, b, s = 1) => [a[0] + b[0] * s, a[1] + b[1] * s, a[2] + b[2] * s];
const sub = (a, b) => add(a, b, -1);
const mul = (a, s) => [a[0] * s, a[1] * s, a[2] * s];
const mix = (a, b, t) => add(a, sub(b, a), t);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const len = (a) => Math.sqrt(dot(a, a));
const unit = (a) => mul(a, 1 / len(a));

class Scene {
  charts = []; // { w, h, verts: [{ p, n, u, v }], index }, with u, v, w, h in model units
  quads = []; // flat faces that details can stand on
  triangles = 0;
  constructor(seed) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  rand(lo = 0, hi = 1) {
    let x = (this.state = (this.state + 0x9e3779b9) | 0);
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return lo + ((hi - lo) * ((x ^ (x >>> 16)) >>> 0)) / 2 ** 32;
  }
  direction() {
    return unit([this.rand(-1, 1), this.rand(-1, 1), this.rand(-1, 1)]);
  }

  chart(verts, index) {
    let w = 0,
      h = 0;
    for (const v of verts) {
      w = Math.max(w, v.u);
      h = Math.max(h, v.v);
    }
    if (h > w) {
      for (const v of verts) [v.u, v.v] = [v.v, w - v.u];
      [w, h] = [h, w];
    }
    this.charts.push({ w, h, verts, index });
    this.triangles += index.length / 3;
  }

  /** Flat convex polygon, counter-clockwise. */
  polygon(points) {
    const e = unit(sub(points[1], points[0])),
      n = unit(cross(e, sub(points[2], points[0]))),
      f = cross(n, e);
    const u0 = Math.min(...points.map((p) => dot(p, e))),
      v0 = Math.min(...points.map((p) => dot(p, f)));
    this.chart(
      points.map((p) => ({ p, n, u: dot(p, e) - u0, v: dot(p, f) - v0 })),
      points.slice(2).flatMap((_, i) => [0, i + 1, i + 2]),
    );
    if (points.length === 4) this.quads.push(points);
  }

  /** Smooth surface at(s, t) over the unit square, in nu x nv quads. */
  patch(nu, nv, at) {
    let w = 0,
      h = 0;
    for (let i = 0; i < nu; i++) w += len(sub(at((i + 1) / nu, 0.5), at(i / nu, 0.5)));
    for (let j = 0; j < nv; j++) h += len(sub(at(0.5, (j + 1) / nv), at(0.5, j / nv)));
    const verts = [],
      index = [],
      e = 1e-5;
    for (let j = 0; j <= nv; j++)
      for (let i = 0; i <= nu; i++) {
        const s = i / nu,
          t = j / nv,
          p = at(s, t),
          k = j * (nu + 1) + i;
        verts.push({ p, n: unit(cross(sub(at(s + e, t), p), sub(at(s, t + e), p))), u: s * w, v: t * h });
        if (i < nu && j < nv) index.push(k, k + 1, k + nu + 2, k, k + nu + 2, k + nu + 1);
      }
    this.chart(verts, index);
  }

  /** Tapered prism from base along axis, half-widths a (along side) and b. Round above 8 sides. */
  prism(base, axis, side, a, b, { sides = 4, taper = 1, bottom = true } = {}) {
    const f = unit(cross(axis, side)),
      e = unit(cross(f, axis)),
      grow = sides === 4 ? Math.SQRT2 : 1;
    const at = (s, t) => {
      const angle = TAU * (s + 0.5 / sides),
        r = grow * (1 + (taper - 1) * t);
      return add(add(add(base, axis, t), e, a * r * Math.cos(angle)), f, b * r * Math.sin(angle));
    };
    const ring = (t) => Array.from({ length: sides }, (_, i) => at(i / sides, t)),
      lo = ring(0),
      hi = ring(1);
    if (sides > 8) this.patch(sides, 1, at);
    else lo.forEach((p, i) => this.polygon([p, lo[(i + 1) % sides], hi[(i + 1) % sides], hi[i]]));
    this.polygon(hi);
    if (bottom) this.polygon(lo.reverse());
  }
  box(x, y, z, halfX, height, halfZ) {
    this.prism([x, y, z], mul(Y, height), X, halfX, halfZ);
  }

  /** Returns a function that picks a spot on the quads made so far, evenly by area. */
  spots() {
    const quads = this.quads.slice();
    let total = 0;
    const upTo = quads.map((q) => (total += len(cross(sub(q[2], q[0]), sub(q[3], q[1])))));
    return () => {
      const pick = this.rand(0, total),
        q = quads[upTo.findIndex((a) => a > pick)],
        s = this.rand(0.1, 0.9);
      const e = unit(sub(q[1], q[0]));
      return {
        p: mix(mix(q[0], q[1], s), mix(q[3], q[2], s), this.rand(0.05, 0.95)),
        e,
        n: unit(cross(e, sub(q[3], q[0]))),
      };
    };
  }

  /** Bumpy (p, q) torus knot; every entry of bumps is [frequency, height]. */
  knot(place, p, q, along, around, bumps) {
    const major = this.rand(2.8, 3.3),
      minor = this.rand(1.2, 1.5),
      radius = this.rand(0.62, 0.72),
      pieces = 10;
    const waves = bumps.flatMap(([frequency, height]) =>
      [0, 1, 2, 3].map(() => ({ k: mul(this.direction(), frequency), phase: this.rand(0, TAU), height })),
    );
    const core = (a) => {
      const r = major + minor * Math.cos(q * a);
      return [r * Math.cos(p * a), minor * Math.sin(q * a), r * Math.sin(p * a)];
    };
    for (let piece = 0; piece < pieces; piece++)
      this.patch(around, along / pieces, (s, t) => {
        const a = (TAU * (piece + t)) / pieces,
          c = core(a),
          tangent = unit(sub(core(a + 1e-3), c));
        const e = unit(sub(c, [major * Math.cos(p * a), 0, major * Math.sin(p * a)]));
        const out = add(mul(e, Math.cos(TAU * s)), cross(tangent, e), Math.sin(TAU * s)),
          on = add(c, out, radius);
        let lift = 0;
        for (const w of waves) lift += w.height * Math.sin(dot(w.k, on) + w.phase);
        return place(add(on, out, lift));
      });
  }
}

export const scenes = {
  ship(s) {
    let z = -15;
    for (let i = 0; i < 5; i++) {
      // hull sections, each sunk into the one before
      const length = s.rand(5, 7);
      s.prism([0, s.rand(-0.3, 0.3), z], mul(Z, length), X, s.rand(2.6, 3.8) - 0.25 * i, s.rand(1.6, 2.4) - 0.15 * i, {
        sides: 8,
        taper: i === 4 ? 0.35 : s.rand(0.7, 0.95),
      });
      z += length - 0.3;
    }
    for (let y = 1.2, r = s.rand(1.2, 1.6); y < 5; y += 1.1, r *= 0.8) s.box(0, y, s.rand(-8, -7), r, 1.2, 1.8 * r);
    const span = s.rand(6, 8),
      sweep = s.rand(-3, -1),
      pod = s.rand(0.9, 1.2);
    for (const side of [-1, 1]) {
      for (const y of [-0.7, 0.7]) s.prism([side * 1.5, y, -7], [side * span, 0, sweep], Z, 2.6, 0.2, { taper: 0.6 });
      const rear = [side * (span + 1.5), 0, sweep - 11];
      s.prism(rear, mul(Z, 8), X, pod, pod, { sides: 24, taper: 0.8 });
      for (let i = 0; i < 12; i++) {
        // nozzle petals
        const out = [Math.cos((TAU * i) / 12), Math.sin((TAU * i) / 12), 0];
        s.prism(add(add(rear, out, 0.8 * pod), Z, 0.1), add(mul(Z, -1.5), out, 0.2), out, 0.04, 0.2);
      }
      for (let i = 0; i < 7; i++) s.box(side * 2.8, -1, 1.1 * i - 1, 1, 2, 0.08); // cooling fins
    }
    for (const [budget, size] of [
      [3000, 0.7],
      [10000, 0.3],
      [20000, 0.14],
    ]) {
      for (const spot = s.spots(); s.triangles < budget;) {
        const { p, e, n } = spot(),
          kind = s.rand(),
          base = add(p, n, -0.03),
          r = () => size * s.rand(0.3, 1.2);
        if (kind < 0.78)
          s.prism(base, mul(n, 0.05 + 0.6 * r()), e, r(), r(), { taper: kind < 0.4 ? 1 : 0.75, bottom: false });
        else if (kind < 0.88)
          s.prism(base, mul(n, 0.05 + r()), e, 0.6 * size, 0.6 * size, { sides: 12, bottom: false });
        else if (kind < 0.95)
          s.prism(add(p, n, 0.2 * size), mul(cross(n, e), 5 * r()), n, 0.15 * size, 0.15 * size, { sides: 10 });
        else s.prism(base, mul(n, 4 * r()), e, 0.03, 0.03, { taper: 0.5, bottom: false });
      }
    }
  },

  organic(s) {
    s.knot((p) => p, 3, 4, 1250, 80, [
      [3, 0.06],
      [9, 0.04],
      [20, 0.012],
    ]);
  },

  interior(s) {
    // two storeys of furnished rooms with doorways
    const rooms = 3,
      half = s.rand(3.5, 4.5),
      storey = s.rand(2.6, 3),
      reach = rooms * half,
      line = (i) => 2 * half * i - reach;
    for (let floor = 0; floor <= 2; floor++) {
      const y = floor * storey;
      s.box(0, y - 0.2, 0, reach + 0.3, 0.2, reach + 0.3);
      if (floor < 2)
        for (let i = 0; i <= rooms; i++)
          for (let j = 0; j < rooms; j++)
            for (const turn of [false, true]) {
              const door = line(j) + s.rand(1, 2 * half - 2.2),
                thick = turn ? 0.1 : 0.11;
              for (const [from, to, sill] of [
                [line(j), door, -0.1],
                [door, door + 1.2, 2.1],
                [door + 1.2, line(j + 1), -0.1],
              ]) {
                const mid = (from + to) / 2,
                  r = (to - from) / 2,
                  height = storey - 0.15 - sill;
                if (turn) s.box(line(i), y + sill, mid, thick, height, r);
                else s.box(mid, y + sill, line(i), r, height, thick);
              }
            }
    }
    while (s.triangles < 5000) {
      const x = s.rand(1 - reach, reach - 1),
        z = s.rand(1 - reach, reach - 1),
        y = s.rand() < 0.5 ? -0.05 : storey - 0.05,
        kind = s.rand();
      if (kind < 0.15) s.prism([x, y, z], mul(Y, storey - 0.1), X, 0.25, 0.25, { sides: 12 });
      else if (kind < 0.75)
        s.prism(
          [x, y, z],
          mul(Y, s.rand(0.5, 2)),
          [s.rand(-1, 1), 0, s.rand(0.1, 1)],
          s.rand(0.3, 1),
          s.rand(0.3, 0.6),
        );
      else {
        s.box(x, y + 0.75, z, 1, 0.06, 0.6);
        for (const dx of [-0.85, 0.85]) s.box(x + dx, y, z, 0.04, 0.78, 0.5);
      }
    }
  },

  large(s) {
    // three finely wrinkled knots through one another
    for (let i = 0; i < 3; i++) {
      const shift = mul(s.direction(), 2);
      s.knot((p) => add([p[i], p[(i + 1) % 3], p[(i + 2) % 3]], shift), 2, 3, 2780, 120, [
        [3, 0.06],
        [10, 0.03],
        [35, 0.007],
      ]);
    }
  },
};

/** Shelf-packs the charts into the unit square and returns the largest scale that fits. */
function pack(charts, gap = 2 / 1024) {
  charts.sort((a, b) => b.h - a.h);
  const fits = (scale) => {
    let x = Infinity,
      y = gap,
      shelf = 0;
    for (const c of charts) {
      const w = c.w * scale + gap;
      if (x + w > 1) {
        x = gap;
        y += shelf;
        shelf = c.h * scale + gap;
      }
      if (x + w > 1 || y + shelf > 1) return false;
      c.x = x;
      c.y = y;
      x += w;
    }
    return true;
  };
  let lo = 0,
    hi = 1;
  for (let i = 0; i < 30; i++) {
    const mid = (lo + hi) / 2;
    if (fits(mid)) lo = mid;
    else hi = mid;
  }
  fits(lo);
  return lo;
}

export function writeScene(name, seed, path) {
  if (!Object.hasOwn(scenes, name)) throw new Error(`unknown scene '${name}': use ${Object.keys(scenes).join(', ')}`);
  const s = new Scene(seed);
  scenes[name](s);
  const scale = pack(s.charts),
    file = openSync(path, 'w'),
    lo = [1e9, 1e9, 1e9],
    hi = mul(lo, -1);
  const text = (a, digits) => a.map((x) => x.toFixed(digits)).join(' ');
  writeSync(file, `o ${name}\n`);
  for (const [tag, values, digits] of [
    ['v', (v) => v.p, 6],
    ['vt', (v, c) => [c.x + v.u * scale, c.y + v.v * scale], 7],
    ['vn', (v) => v.n, 4],
  ])
    for (const c of s.charts) writeSync(file, c.verts.map((v) => `${tag} ${text(values(v, c), digits)}\n`).join(''));
  writeSync(file, 's 1\n');
  let first = 1;
  for (const c of s.charts) {
    writeSync(
      file,
      c.index.map((k, i) => `${i % 3 ? '' : 'f'} ${(k += first)}/${k}/${k}${i % 3 === 2 ? '\n' : ''}`).join(''),
    );
    first += c.verts.length;
    for (const { p } of c.verts)
      for (let a = 0; a < 3; a++) {
        lo[a] = Math.min(lo[a], p[a]);
        hi[a] = Math.max(hi[a], p[a]);
      }
  }
  closeSync(file);
  return { triangles: s.triangles, charts: s.charts.length, diagonal: len(sub(hi, lo)) };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [name, seed, path] = process.argv.slice(2);
  if (!path || !/^\d+$/.test(seed)) {
    console.error('usage: node scenes.mjs <scene> <seed> <out.obj>');
    process.exit(2);
  }
  console.log(JSON.stringify(writeScene(name, Number(seed), path)));
}
