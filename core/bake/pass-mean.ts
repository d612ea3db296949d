import { areaOf, uvAreaOf } from '../geometry/measure.ts';
import type { Model, Part } from '../model/model.ts';
import { trianglesOf } from '../model/parts.ts';
import { BAKE_KINDS, fullOf, type BakeKind, type BakeMaps, type Texels } from './kinds.ts';
import type { Passes } from './places.ts';
import { spanScanner } from './texel-spans.ts';
import { ownersOf, percent } from './uv-layout.ts';

/** Surfaces disagree at a texel when they are this share of the range apart. */
const MUCH = 0.2;
/** On less of the surface than this, a disagreement is not worth a word. */
const SLIGHT = 0.02;
const DIRECTIONS: BakeKind[] = ['normal', 'object-normal', 'bent'];
/** The map is cut into this many rows and columns, to say where on it the worst is. */
const REGIONS = 8;

interface Total {
  /** The first pass's map, which becomes the result. */
  texels: Texels;
  sums: Uint32Array;
  /** 1 for a texel whose surfaces disagree. */
  disputed: Uint8Array;
}

/** Adds up the maps of passes as they come, so that memory does not grow with their number. */
export class PassMean {
  /** For each texel, a bit for each pass that covers it, or else that covers the nearest. */
  private readonly owners: Uint16Array;
  private readonly totals = new Map<BakeKind, Total>();
  private readonly scan: ReturnType<typeof spanScanner>;
  /** For each texel, how many passes have been added. */
  private readonly counts: Uint8Array;
  private pass = 0;
  private readonly coveredCount: number;
  private missed?: Uint8Array;

  constructor(
    private readonly model: Model,
    private readonly plan: Passes,
    private readonly size: number,
    private readonly takesLargest = false,
  ) {
    const owners = new Uint16Array(size * size);
    this.scan = spanScanner(model.mesh.indices, plan.layout, size, 1e-6);
    plan.passes.forEach((parts, pass) => {
      const own = (start: number, end: number): void => {
        for (let texel = start; texel < end; texel++) owners[texel] |= 1 << pass;
      };
      for (const triangle of trianglesOf(parts)) this.scan(triangle, own);
    });
    // A shell that is too thin to hold a texel's centre still has a texel.
    const isFree = owners.map((bits) => Number(bits === 0));
    plan.passes.forEach((parts, pass) => {
      for (const triangle of trianglesOf(parts)) {
        const texel = this.middleOf(triangle);
        if (isFree[texel]) owners[texel] |= 1 << pass;
      }
    });
    this.coveredCount = owners.reduce((count, bits) => count + Number(bits !== 0), 0);
    this.owners = spreadOutwards(owners, size);
    this.counts = new Uint8Array(owners.length);
  }

  /** Takes the next pass. */
  add(maps: BakeMaps, missed?: Uint8Array): void {
    const { owners, counts, takesLargest } = this;
    const bit = 1 << this.pass++;
    for (const [kind, texels] of Object.entries(maps) as [BakeKind, Texels][]) {
      const total = this.totals.get(kind) ?? {
        texels,
        sums: new Uint32Array(texels.length),
        disputed: new Uint8Array(owners.length),
      };
      this.totals.set(kind, total);
      const { sums, disputed } = total;
      const [{ channels }, much, isLabel] = [BAKE_KINDS[kind], MUCH * fullOf(texels), kind === 'id'];
      for (let texel = 0; texel < owners.length; texel++) {
        if (!(owners[texel] & bit)) continue;
        const count = counts[texel];
        for (let at = channels * texel; at < channels * (texel + 1); at++) {
          if (Math.abs(count * texels[at] - sums[at]) > count * much) disputed[texel] = 1;
          if (takesLargest) sums[at] = (count + 1) * Math.max(count && sums[at] / count, texels[at]);
          else sums[at] += isLabel && count > 0 ? sums[at] / count : texels[at];
        }
      }
    }
    for (let texel = 0; texel < owners.length; texel++) {
      if (!(owners[texel] & bit)) continue;
      counts[texel]++;
      if (missed?.[texel]) (this.missed ??= new Uint8Array(owners.length))[texel] = 1;
    }
  }

  /** A texel counts as missed if it is in any of its places. */
  misses(): { missed?: Uint8Array; missedShare?: number } {
    const { missed, coveredCount } = this;
    if (!missed) return {};
    return { missed, missedShare: Math.min(1, missed.reduce((sum, flag) => sum + flag, 0) / coveredCount) };
  }

  /** Directions have unit length again, and `id` is the first surface's. */
  maps(): BakeMaps {
    const { counts } = this;
    const maps: BakeMaps = {};
    for (const [kind, { texels, sums }] of this.totals) {
      const [{ channels }, half, isDirection] = [BAKE_KINDS[kind], fullOf(texels) / 2, DIRECTIONS.includes(kind)];
      for (let texel = 0; texel < counts.length; texel++) {
        const count = counts[texel];
        const first = channels * texel;
        let scale = 1;
        if (isDirection && count > 1) {
          const length = Math.hypot(
            sums[first] / count - half,
            sums[first + 1] / count - half,
            sums[first + 2] / count - half,
          );
          // Opposite directions have no mean.
          if (length < 0.02 * half) continue;
          scale = half / length;
        }
        for (let at = first; at < first + channels && count > 0; at++)
          texels[at] = Math.round(scale === 1 ? sums[at] / count : half + (sums[at] / count - half) * scale);
      }
      maps[kind] = texels;
    }
    return maps;
  }

  /** For each kind in which the surfaces that share texels differ much: how much, and where. */
  disagreements(): string[] {
    const { model, size } = this;
    return [...this.totals].flatMap(([kind, { disputed }]) => {
      if (!disputed.includes(1)) return [];
      const regions = new Float64Array(REGIONS * REGIONS);
      const culprits: { part: Part; area: number }[] = [];
      let [whole, texels, hits] = [0, 0, 0];
      const count = (start: number, end: number): void => {
        for (let texel = start; texel < end; texel++, texels++) hits += disputed[texel];
      };
      for (const part of this.plan.passes.flat()) {
        let area = 0;
        for (let triangle = part.firstTriangle; triangle < part.firstTriangle + part.triangleCount; triangle++) {
          const middle = this.middleOf(triangle);
          if (middle < 0) continue;
          texels = hits = 0;
          this.scan(triangle, count);
          const own = areaOf(model.mesh, triangle);
          const bad = own * (texels > 0 ? hits / texels : disputed[middle]);
          const [row, column] = [Math.floor(middle / size), middle % size].map((at) =>
            Math.floor((at * REGIONS) / size),
          );
          regions[row * REGIONS + column] += bad;
          whole += own;
          area += bad;
        }
        if (area > 0) culprits.push({ part, area });
      }
      const share = culprits.reduce((sum, { area }) => sum + area, 0) / whole;
      if (!(share >= SLIGHT)) return [];
      const worst = regions.indexOf(Math.max(...regions));
      const [u, v] = [(worst % REGIONS) + 0.5, REGIONS - Math.floor(worst / REGIONS) - 0.5].map((at) => at / REGIONS);
      const owners = ownersOf(
        model,
        culprits.sort((a, b) => b.area - a.area),
      );
      const where = `in ${owners}, most near u ${u.toFixed(1)}, v ${v.toFixed(1)}`;
      return `overlapping UV shells differ much in their ${kind} on ${percent(share)} of the surface, ${where}`;
    });
  }

  /** The texel that holds the middle of a triangle, or -1 if it has no area on the map. */
  private middleOf(triangle: number): number {
    const { size } = this;
    const { indices } = this.model.mesh;
    const { uvs, uOrigin, vOrigin } = this.plan.layout;
    const [a, b, c] = [2 * indices[3 * triangle], 2 * indices[3 * triangle + 1], 2 * indices[3 * triangle + 2]];
    if (uvAreaOf(uvs, indices, triangle) === 0) return -1;
    const texelAt = (share: number): number => Math.min(Math.max(Math.floor(size * share), 0), size - 1);
    const row = texelAt(1 + vOrigin - (uvs[a + 1] + uvs[b + 1] + uvs[c + 1]) / 3);
    return row * size + texelAt((uvs[a] + uvs[b] + uvs[c]) / 3 - uOrigin);
  }
}

/** Gives each texel that is 0 the value of the nearest that is not. */
function spreadOutwards(texels: Uint16Array, size: number): Uint16Array {
  const queue = new Uint32Array(texels.length);
  let end = 0;
  for (let texel = 0; texel < texels.length; texel++) if (texels[texel]) queue[end++] = texel;
  const reach = (texel: number, value: number): void => {
    if (texels[texel] !== 0) return;
    texels[texel] = value;
    queue[end++] = texel;
  };
  for (let at = 0; at < end; at++) {
    const texel = queue[at];
    if (texel % size > 0) reach(texel - 1, texels[texel]);
    if (texel % size < size - 1) reach(texel + 1, texels[texel]);
    if (texel >= size) reach(texel - size, texels[texel]);
    if (texel + size < texels.length) reach(texel + size, texels[texel]);
  }
  return texels;
}
