import { expect, test } from 'vitest';
import { latticeFor } from '../../core/bake/gpu/lattice.ts';
import { estimateCpuSeconds, isWorthStartingGpu, wouldCpuOvertake } from '../../core/bake/gpu/payoff.ts';
import { sliceSizeAfter } from '../../core/bake/gpu/slicing.ts';
import { settingsWith } from './baking.ts';

test.each([1, 2, 3, 100, 512, 1021, 4096])('%i rays each have an angle, and cells that fill the square', (rays) => {
  const {
    stride,
    cell: [a, b],
  } = latticeFor(rays);
  expect(new Set(Array.from({ length: rays }, (_, ray) => (ray * stride) % rays)).size).toBe(rays);
  expect(rays * Math.abs(a[0] * b[1] - a[1] * b[0])).toBeCloseTo(1, 6);
  expect(Math.hypot(...b)).toBeLessThan(3 / Math.sqrt(rays));
});

test('a slice grows by steps, shrinks at once, and is never empty', () => {
  expect(sliceSizeAfter(1000, 0)).toBe(4000);
  expect(sliceSizeAfter(100_000, 1000)).toBe(5000);
  expect(sliceSizeAfter(1, 10_000)).toBeGreaterThan(0);
});

test.each([
  { triangles: 20_000, size: 1024, cores: 2, isWorth: false },
  { triangles: 20_000, size: 2048, cores: 2, isWorth: true },
  { triangles: 20_000, size: 2048, cores: 16, isWorth: false },
  { triangles: 20_000, size: 8192, cores: 16, isWorth: true },
  { triangles: 2_000_000, size: 1024, cores: 2, isWorth: true },
])(
  'starting a GPU for $triangles triangles at $size on $cores cores: $isWorth',
  ({ triangles, size, cores, isWorth }) => {
    expect(isWorthStartingGpu(estimateCpuSeconds(triangles, settingsWith({ size }), cores))).toBe(isWorth);
  },
);

test('a GPU keeps the bake through its trial, and after it only while it will finish first', () => {
  expect(wouldCpuOvertake(5, 0.1, 0)).toBe(false);
  expect(wouldCpuOvertake(100, 1, 0)).toBe(false);
  expect(wouldCpuOvertake(5, 1, 0.1)).toBe(true);
  expect(wouldCpuOvertake(5, 1, 0.2)).toBe(false);
  expect(wouldCpuOvertake(5, 20, 0.9)).toBe(false);
});
