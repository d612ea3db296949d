// Paints the texels of a coat: its mask, and the neutral base colour under that.

import type { Image } from '../../images/image.ts';
import { filledWith } from '../../images/resample.ts';
import { LINEAR, luminanceOf, toSrgbByte } from '../../images/srgb.ts';
import type { Rgb } from '../../model/material.ts';
import type { Coat } from '../painting.ts';
import { sharesWithin, type Measured } from '../regions/likeness.ts';
import { neutralOf, type Tone } from './neutral.ts';
import type { CoatPlan, TonedRule } from './plan-coat.ts';
import { forEachRamp, isFlat } from './ramps.ts';
import { withShadows } from './shadows.ts';

/** Each texel of a map this small is a colour of its own. */
const LARGEST_PALETTE = 32;

/** A colour rule, with how unlike its colour each texel is, and the share that it takes at each unlikeness. */
interface MeasuredRule extends TonedRule {
  unlike: Uint8Array;
  shares: Float32Array;
}

/** Undefined if it would change nothing. `matched` gains the numbers of the colour rules that find a texel. */
export function makeCoat(
  plan: CoatPlan,
  unlikenessOf: (colour: Rgb) => Measured,
  matched: Set<number>,
): Coat | undefined {
  const { source, undercoats, owners, ownTones } = plan;
  const { layout, base: plain, ownMask } = source;
  const isPalette = layout.isPixelated || Math.max(plain.width, plain.height) <= LARGEST_PALETTE;
  const isRough = isPalette || plan.isDraft;
  const rules = plan.colourRules.flatMap((rule) => {
    const [{ unlike, least }, shares] = [unlikenessOf(rule.colour), sharesWithin(rule.tolerance)];
    const within = shares.findLastIndex((share) => share >= 0.5);
    if (least > within) return [];
    return {
      ...rule,
      shares,
      within,
      unlike: isRough ? unlike : withShadows(plain, unlike, rule.colour, rule.tolerance),
    };
  });
  for (const { number } of rules) matched.add(number);
  const acts = (rule?: TonedRule): boolean => rule !== undefined && (rule.team !== 'none' || ownMask !== undefined);
  if (!ownTones && ![...undercoats, ...rules].some(acts)) return undefined;

  const coat = {
    base: { ...plain, pixels: new Uint8Array(plain.pixels) },
    mask: filledWith([0, 0, 0, 255], plain.width, plain.height),
  };
  const undercoatAt = (at: number): TonedRule | undefined => undercoats[owners ? owners[at] : 0];
  const texel = new Texel(plain, coat);
  for (let row = 0; row < plain.height; row++) paintRow(texel, row, plan, rules, isPalette);
  // Where two paints meet, a texel is a mixture of both. A palette has no such texels, and a draft skips the work.
  if (isRough) return { layout, ...coat, isCoverage: true };

  if (ownMask && ownTones) {
    const unlike = new Uint8Array(plain.width * plain.height).map(
      (_, at) => 255 - Math.min(255, ownMask.pixels[4 * at] + ownMask.pixels[4 * at + 1]),
    );
    forEachRamp(plain, unlike, 127, (...ramp) => mixColours(coat.base, ...ramp));
  }
  const { pixels: mask } = coat.mask;
  for (const { unlike, within, number } of rules) {
    forEachRamp(plain, unlike, within, (at, inside, outside, share) => {
      const undercoat = undercoatAt(at);
      if (
        (undercoat && undercoat.number > number) ||
        undercoat !== undercoatAt(inside) ||
        undercoat !== undercoatAt(outside)
      )
        return;
      if (mask[4 * inside] + mask[4 * inside + 1] + mask[4 * outside] + mask[4 * outside + 1] === 0) return;
      mixColours(coat.base, at, inside, outside, share);
      for (let lane = 0; lane < 2; lane++)
        mask[4 * at + lane] = share * mask[4 * inside + lane] + (1 - share) * mask[4 * outside + lane] + 0.5;
    });
  }
  return { layout, ...coat, isCoverage: true };
}

function paintRow(texel: Texel, row: number, plan: CoatPlan, rules: MeasuredRule[], isPalette: boolean): void {
  const { undercoats, owners, ownTones } = plan;
  const { base: plain, ownMask } = plan.source;
  for (let at = row * plain.width, end = at + plain.width; at < end; at++) {
    const undercoat = undercoats[owners ? owners[at] : 0];
    let first = 0;
    while (first < rules.length && rules[first].shares[rules[first].unlike[at]] === 0) first++;
    if (first === rules.length && !undercoat && !ownMask) continue;
    texel.start(at);
    if (ownMask) texel.takeOwn(ownMask, ownTones);
    if (undercoat) texel.cover(undercoat, 1);
    for (let next = first; next < rules.length; next++) {
      const rule = rules[next];
      const share = rule.shares[rule.unlike[at]];
      if (share === 0 || (undercoat && undercoat.number > rule.number)) continue;
      texel.cover(rule, share < 1 && (isPalette || isFlat(plain, at)) ? Math.round(share) : share);
    }
    texel.finish();
  }
}

function mixColours({ pixels }: Image, at: number, inside: number, outside: number, share: number): void {
  for (let lane = 0; lane < 3; lane++)
    pixels[4 * at + lane] = toSrgbByte(
      share * LINEAR[pixels[4 * inside + lane]] + (1 - share) * LINEAR[pixels[4 * outside + lane]],
    );
}

/** One texel after another, as rules are put on it. */
class Texel {
  private from = 0;
  private primary = 0;
  private secondary = 0;
  /** The share of its own colour that is left, and the neutral paint that is added to that. */
  private kept = 1;
  private grey = 0;
  private readonly plain: Uint8Array;
  private readonly base: Uint8Array;
  private readonly mask: Uint8Array;

  constructor(plain: Image, coat: { base: Image; mask: Image }) {
    [this.plain, this.base, this.mask] = [plain.pixels, coat.base.pixels, coat.mask.pixels];
  }

  start(at: number): void {
    this.from = 4 * at;
    this.primary = this.secondary = this.grey = 0;
    this.kept = 1;
  }

  /** The artist's red and green tint a share of the texel's light, which becomes the white that a made mask covers. */
  takeOwn({ pixels }: Image, tones: Tone[] | undefined): void {
    const { from, plain } = this;
    const both = Math.max(pixels[from] + pixels[from + 1], 255);
    this.mask[from + 2] = pixels[from + 2];
    this.primary = pixels[from] / both;
    this.secondary = pixels[from + 1] / both;
    if (tones) {
      this.kept = 1 - this.primary - this.secondary;
      if (this.kept < 1) this.grey = this.primary * this.neutral(tones[0]) + this.secondary * this.neutral(tones[1]);
    } else if (this.primary + this.secondary < 0.98) {
      const light = LINEAR[Math.max(plain[from], plain[from + 1], plain[from + 2])];
      this.primary *= light;
      this.secondary *= light;
    }
  }

  cover({ team, tone }: TonedRule, share: number): void {
    this.primary = (1 - share) * this.primary + (team === 'primary' ? share : 0);
    this.secondary = (1 - share) * this.secondary + (team === 'secondary' ? share : 0);
    this.kept = (1 - share) * this.kept + (team === 'none' ? share : 0);
    this.grey = (1 - share) * this.grey + (team === 'none' ? 0 : share * this.neutral(tone));
  }

  finish(): void {
    const { from, plain, base, mask, kept, grey } = this;
    mask[from] = 255 * this.primary + 0.5;
    mask[from + 1] = 255 * this.secondary + 0.5;
    if (kept === 0) base[from] = base[from + 1] = base[from + 2] = toSrgbByte(grey);
    else if (kept < 1) for (let at = from; at < from + 3; at++) base[at] = toSrgbByte(kept * LINEAR[plain[at]] + grey);
  }

  private neutral(tone: Tone): number {
    const { from, plain } = this;
    return neutralOf(luminanceOf(plain[from], plain[from + 1], plain[from + 2]), tone);
  }
}
