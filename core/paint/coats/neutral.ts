// The paint under a region is made grey, so that a team colour comes out as it was picked and keeps the shading.

/** The typical texel is no darker than this, in linear light. What is above it is left for highlights and wear. */
const LEAST_LEVEL = 0.8;
/** Added to a luminance, or the noise in a black paint would be blown up into a pattern. */
const FLOOR = 0.008;

export interface Tone {
  /** The luminance of the typical texel, and the grey that it becomes. */
  typical: number;
  level: number;
}

/** From the luminance of points on a region, each with the area that it stands for. */
export function toneOf(points: [luminance: number, area: number][]): Tone {
  if (points.length === 0) return { typical: 1, level: 1 };
  points.sort((a, b) => a[0] - b[0]);
  const whole = points.reduce((sum, [, area]) => sum + area, 0);
  const luminanceAt = (share: number): number => {
    let below = 0;
    return (points.find(([, area]) => (below += area) >= share * whole) ?? points[points.length - 1])[0];
  };
  const typical = luminanceAt(0.5);
  return { typical, level: Math.max(LEAST_LEVEL, Math.sqrt((typical + FLOOR) / (luminanceAt(0.97) + FLOOR))) };
}

/** What is darker than the typical texel keeps its ratio to it. What is lighter is eased into the room that is left. */
export function neutralOf(luminance: number, { typical, level }: Tone): number {
  const grey = (level * (luminance + FLOOR)) / (typical + FLOOR);
  if (grey <= level) return grey;
  const over = grey - level;
  return level + ((1 - level) * over) / (over + 1 - level);
}
