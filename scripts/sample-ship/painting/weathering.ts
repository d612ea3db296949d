import { MathUtils } from 'three';
import { clouds } from '../../noise.ts';
import { type Paint, PALETTE, type Spot } from './paint.ts';

const { clamp, smoothstep } = MathUtils;

/** Chips the paint on outer edges, and says where dirt gathers: in corners, in streaks aft, and near the engines. */
export function weather(paint: Paint, { position, toRidge, toValley }: Spot): void {
  const { x, y, z } = position;
  const blotches = clouds(x * 0.45, y * 0.45, z * 0.3, 3);
  const grain = clouds(x * 4, y * 4, z * 3, 2);
  const streaks = smoothstep(clouds(x * 4.5, y * 4.5, z * 0.2, 2) + 0.6 * blotches, 0, 0.7);

  const chip = smoothstep(grain + blotches - 14 * toRidge, 0.1, 0.45);
  paint.cover(PALETTE.metal, 0.6 * chip);
  paint.specular += 0.3 * chip;
  paint.colour.multiplyScalar(1 + 0.2 * Math.exp(-toRidge / 0.05) + 0.04 * blotches - 0.04 * streaks);

  const corners = Math.exp(-toValley / 0.32) * (0.8 + grain);
  const soot = smoothstep(-z, 12, 18) * (0.35 + streaks);
  const dirt = paint.dirt * (0.9 + 1.2 * blotches) + corners + 0.55 * streaks + soot + 0.2 * blotches + 0.04;
  paint.dirt = clamp(dirt * (1 + 0.2 * grain), 0, 1);
}
