// When a GPU is worth using. The CPU's time is estimated. The GPU's is measured, as adapters differ a hundredfold.

import type { BakeSettings } from '../../recipe/bake-settings.ts';

/** What one core takes for 20,000 triangles at size 1024 with 512 rays. */
const USUAL_SECONDS = 1.8;
/** An allowance for starting a process, Dawn and a driver, and compiling the shader. */
const START_SECONDS = 0.75;
/** The first slices are too small to show a GPU's speed. */
const TRIAL_SECONDS = 0.3;
/** A long bake can afford a longer trial: this share of the CPU's time. */
const TRIAL_SHARE = 0.05;

export function estimateCpuSeconds(triangleCount: number, { size, rays }: BakeSettings, cores: number): number {
  // Fitted to measured bakes. Texels share more of their work in a larger map, and fewer rays than one mask holds save little.
  const effort = rays > 512 ? rays / 512 : (rays / 512) ** 0.25;
  return (USUAL_SECONDS * (size / 1024) ** 1.25 * (triangleCount / 20_000) ** 0.5 * effort) / cores;
}

export function isWorthStartingGpu(cpuSeconds: number): boolean {
  return cpuSeconds > START_SECONDS + TRIAL_SECONDS;
}

/** Whether the CPU, starting afresh, would finish before a GPU that has taken `seconds` to trace `share` of the map. */
export function wouldCpuOvertake(cpuSeconds: number, seconds: number, share: number): boolean {
  return seconds > Math.max(TRIAL_SECONDS, TRIAL_SHARE * cpuSeconds) && seconds * (1 - share) > cpuSeconds * share;
}
