/** Averages square blocks of `factor` pixels a side. Blocks at the right and bottom edges may be smaller. */
export function shrink(
  pixels: Uint8Array,
  { width, height, channels }: { width: number; height: number; channels: number },
  factor: number,
): { pixels: Uint8Array; width: number; height: number } {
  if (factor <= 1) return { pixels, width, height };
  const [across, down] = [Math.ceil(width / factor), Math.ceil(height / factor)];
  const result = new Uint8Array(across * down * channels);
  const sums = new Float64Array(across * channels);
  for (let row = 0; row < down; row++) {
    const rows = Math.min(factor, height - row * factor);
    sums.fill(0);
    for (let at = row * factor * width * channels, y = 0; y < rows; y++) {
      for (let x = 0; x < width; x++) {
        const block = ((x / factor) | 0) * channels;
        for (let channel = 0; channel < channels; channel++) sums[block + channel] += pixels[at++];
      }
    }
    for (let at = 0; at < sums.length; at++) {
      const columns = Math.min(factor, width - ((at / channels) | 0) * factor);
      result[row * sums.length + at] = Math.round(sums[at] / (rows * columns));
    }
  }
  return { pixels: result, width: across, height: down };
}
