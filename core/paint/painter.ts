// Turns the user's regions into masks. The words of this folder:
// - A region says that some part of the model takes a team colour. It picks by colour, or by material, object or island.
// - A triangle's undercoat is the last region that picks it whole. A patch is a material's triangles with one undercoat.
// - A surface is the patches that can share one map. A material with several surfaces is split.
// - A coat is what a surface gets: a mask, and a base colour that is neutral under the mask.

import { InputError } from '../diagnostic.ts';
import { groupBy } from '../group-by.ts';
import { memoize } from '../memoize.ts';
import type { Mesh, Model } from '../model/model.ts';
import { trianglesOf } from '../model/parts.ts';
import { parseSelector, SELECTOR_FORMS, type Region, type Selector } from '../recipe/region.ts';
import { ownersOf, usesAsPalette } from './coats/footprints.ts';
import { makeCoat } from './coats/make-coat.ts';
import { planCoat, shownOn, takenBy, type ColourRule } from './coats/plan-coat.ts';
import { splitMaterials, type Offshoot } from './coats/split-materials.ts';
import { divide, groupByCoat, isPainted, trianglesIn, type Surface } from './coats/surfaces.ts';
import { hasVertexPaint, triangleColours, withNeutralVertices } from './coats/vertex-paint.ts';
import { shrunkTo, type PaintSource } from './paint-source.ts';
import type { Coat, Painting } from './painting.ts';
import { Islands } from './regions/islands.ts';
import { measurerOf } from './regions/likeness.ts';
import { mainColoursOf } from './regions/main-colours.ts';
import { BARE, undercoatsOf } from './regions/undercoats.ts';

export interface PaintOptions {
  /** Makes a draft, whose maps are no larger than this. */
  mostSide?: number;
}

/** Turns regions into coats for one model. It keeps what it has read and worked out, for the next click. */
export class Painter {
  readonly islandsOf: (node: number) => Islands = memoize((node: number) => new Islands(this.model, node));
  private readonly measurerFor = memoize(measurerOf);
  private readonly draftOf = memoize((source: PaintSource) =>
    memoize((mostSide: number) => shrunkTo(source, mostSide)),
  );

  /** `sourceOf` gives one object for all the materials that look alike, each time that it is asked. */
  constructor(
    readonly model: Model,
    readonly sourceOf: (material: number) => Promise<PaintSource>,
  ) {}

  /** A draft whose red is all that one region would take. */
  reach(from: string, mostSide = 512): Promise<Painting> {
    return this.paint({ regions: [{ team: 'primary', from }], whiten: false }, { mostSide });
  }

  async paint(
    { regions, whiten }: { regions: Region[]; whiten: boolean },
    { mostSide }: PaintOptions = {},
  ): Promise<Painting> {
    const selectors = regions.map(selectorOf);
    const rules = selectors.flatMap((each, number) =>
      each.by === 'colour' ? { ...each, number, team: regions[number].team } : [],
    );
    const {
      model,
      regions: undercoats,
      misses,
      triangleSources: originals,
    } = undercoatsOf(this.model, selectors, this.islandsOf);
    const { mesh, materials } = model;

    const [surfaces, offshoots, matched] = [[] as Surface[], [] as Offshoot[], new Set<number>()];
    for (const [material, parts] of groupBy(model.parts, (part) => part.material)) {
      const triangles = trianglesOf(parts);
      const isTouched =
        rules.length > 0 ||
        (whiten && materials[material].maps.misc) ||
        triangles.some((at) => undercoats[at] !== BARE);
      if (!isTouched) continue;
      const source = await this.sourceOf(material);
      const isInVertices = hasVertexPaint(mesh, materials[material], triangles, source);
      if (isInVertices) takeTriangles(rules, triangleColours(mesh, triangles, source), triangles, undercoats, matched);

      const patches = [...groupBy(triangles, (at) => undercoats[at])]
        .sort(([a], [b]) => a - b)
        .map(([number, some]) => ({
          triangles: Uint32Array.from(some),
          undercoat: regions[number] && { number, team: regions[number].team },
        }));
      const own = divide(mesh, {
        material,
        source,
        patches,
        rules: isInVertices ? [] : rules,
        hasVertexPaint: isInVertices,
      });
      // Points and lines take no maps, so they need the material's colour as it is.
      const hasLoose = model.loose?.some((part) => part.material === material);
      for (const [at, surface] of own.entries()) {
        const team = surface.patches.find(isPainted)?.undercoat?.team;
        if (at === 0 && !hasLoose) surfaces.push(surface);
        else {
          surfaces.push({ ...surface, material: materials.length + offshoots.length });
          offshoots.push({ material, triangles: trianglesIn(surface.patches), suffix: team ?? 'other' });
        }
      }
    }

    const coats: (Coat | undefined)[] = [];
    for (const alike of groupByCoat(surfaces)) {
      const coat = this.coatFor(mesh, alike, whiten, mostSide, matched);
      for (const { material } of alike) coats[material] = coat;
    }
    for (const { number } of rules.filter((rule) => !matched.has(rule.number))) {
      const colours = mainColoursOf(surfaces.map(({ patches, source }) => shownOn(mesh, trianglesIn(patches), source)));
      const offered = colours.map((colour) => colour.join()).join(' and ');
      misses.set(number, `no paint is like that colour. The model's main colours are ${offered}`);
    }

    const whitened = surfaces.filter((each) => each.hasVertexPaint).flatMap(({ patches }) => patches.filter(isPainted));
    const neutral = withNeutralVertices(
      mesh,
      whitened.map(({ triangles }) => triangles),
    );
    const split = splitMaterials(neutral === mesh ? model : { ...model, mesh: neutral }, offshoots);
    const unmatched = [...misses.keys()].sort((a, b) => a - b);
    return {
      ...split,
      triangleSources: split.triangleSources?.map((at) => originals?.[at] ?? at) ?? originals,
      coats: split.sources.map((_, material) => coats[material]),
      unmatched,
      warnings: unmatched.map(
        (number) => `the region "${regions[number].from}" matches nothing: ${misses.get(number)}`,
      ),
    };
  }

  private coatFor(
    mesh: Mesh,
    alike: Surface[],
    whiten: boolean,
    mostSide: number | undefined,
    matched: Set<number>,
  ): Coat | undefined {
    const [{ source: full, rules, look }] = alike;
    const all = alike.flatMap((each) => each.patches);
    const patches = look === undefined ? all : [{ triangles: trianglesIn(all), undercoat: all[0].undercoat }];
    const groups = patches.map(({ triangles }) => triangles);
    const source = mostSide ? this.draftOf(full)(mostSide) : full;
    const owners = patches.length > 1 ? ownersOf(mesh, groups, source.layout, source.base) : undefined;
    const onMap = new Set<number>();
    const coat = makeCoat(
      { ...planCoat(mesh, patches, full, rules, whiten), source, owners, isDraft: source.base.width < full.base.width },
      this.measurerFor(source.base),
      onMap,
    );

    // A palette holds colours that the model does not show.
    const isPalette = onMap.size > 0 && usesAsPalette(mesh, groups, source.layout);
    const shown = isPalette ? shownOn(mesh, trianglesIn(patches), full, true).colours : undefined;
    for (const rule of rules)
      if (onMap.has(rule.number) && (!shown || takenBy(rule, shown).includes(1))) matched.add(rule.number);
    return coat;
  }
}

function selectorOf({ from }: Region): Selector {
  const selector = parseSelector(from);
  if (!selector) throw new InputError(`the region "${from}" is not ${SELECTOR_FORMS}`);
  return selector;
}

/** Makes each rule the undercoat of the triangles that have its colour. */
function takeTriangles(
  rules: ColourRule[],
  colours: Uint8Array,
  triangles: Uint32Array,
  undercoats: Int32Array,
  matched: Set<number>,
): void {
  for (const rule of rules) {
    const taken = takenBy(rule, colours);
    if (taken.includes(1)) matched.add(rule.number);
    for (const [at, triangle] of triangles.entries())
      if (taken[at]) undercoats[triangle] = Math.max(undercoats[triangle], rule.number);
  }
}
