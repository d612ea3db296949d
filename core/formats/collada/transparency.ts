import { saturate } from '../../arithmetic.ts';
import type { Effect } from './effect.ts';
import type { Writer } from './writer.ts';

const LUMINANCE = [0.212671, 0.71516, 0.072169];

/** `A` or `RGB` says what is read, and `ONE` or `ZERO` which end of it is solid. */
function modeOf({ shading }: Effect, writer: Writer): { isByAlpha: boolean; isInverted: boolean } {
  const mode = shading?.first('transparent')?.attribute('opaque').toUpperCase() || writer.plainOpaque;
  return { isByAlpha: !mode.startsWith('RGB'), isInverted: mode.endsWith('_ZERO') };
}

/** Whether the material's transparency map is solid where it is 0. */
export function hasInvertedMask(effect: Effect, writer: Writer): boolean {
  const isStated = Boolean(effect.shading?.first('transparent')?.attribute('opaque'));
  return isStated && modeOf(effect, writer).isInverted && !writer.hasWhiteAsSolid;
}

/** From 0 to 1. It multiplies the mask, if there is one. */
export function opacityOf(effect: Effect, writer: Writer): number {
  const { isByAlpha, isInverted } = modeOf(effect, writer);
  const [filter, amount] = [effect.numbers('transparent'), effect.number('transparency')];
  const clamp = (value: number): number => saturate(Number(value.toFixed(6)));
  if (effect.shading?.first('transparent')?.first('texture')) return (!isInverted && clamp(amount ?? 1)) || 1;
  // Blender's base colour has an alpha that it does not use.
  if (filter.length === 0 && amount === undefined)
    return (!writer.isBlender && clamp(effect.numbers('diffuse').at(3) ?? 1)) || 1;

  const brightness = LUMINANCE.reduce((sum, share, at) => sum + share * (filter.at(at) ?? filter.at(0) ?? 1), 0);
  const level = (isByAlpha ? (filter.at(3) ?? 1) : brightness) * (amount ?? 1);
  return clamp(isInverted ? 1 - level : level) || (writer.meansInvisible ? 0 : 1);
}
