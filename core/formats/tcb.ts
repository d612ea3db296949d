// The keys of 3D Studio and Max, which have a tension, a continuity and a bias.

export interface TcbKey {
  time: number;
  values: number[];
  /** Tension, continuity, bias, ease to and ease from. One that is missing is 0. */
  extras: number[];
}

/** Kochanek and Bartels' slopes, arriving and leaving. An end key follows its one chord. */
export function tcbSlopes(keys: TcbKey[], key: number): number[][] {
  const [before, own, after] = [keys[Math.max(0, key - 1)], keys[key], keys[Math.min(keys.length - 1, key + 1)]];
  const [tension, continuity, bias] = [0, 1, 2].map((at) => own.extras[at] || 0);
  const isEnd = before === own || after === own;
  return [-continuity, continuity].map((bend) => {
    const [behind, ahead] = isEnd ? [1, 1] : [(1 + bias) * (1 + bend), (1 - bias) * (1 - bend)];
    const scale = (1 - tension) / (after.time - before.time || Infinity);
    return own.values.map(
      (value, axis) => scale * (behind * (value - before.values[axis]) + ahead * (after.values[axis] - value)),
    );
  });
}

/** How far the values have come from those of `key`, at a time between it and the next. */
export function tcbChange(keys: TcbKey[], key: number, time: number): number[] {
  const [from, to] = [keys[key], keys.at(key + 1)];
  if (!to || time <= from.time) return from.values.map(() => 0);
  const span = to.time - from.time;
  const share = eased((time - from.time) / span, from.extras[4] || 0, to.extras[3] || 0);
  const [[, leaving], [arriving]] = [tcbSlopes(keys, key), tcbSlopes(keys, key + 1)];
  return from.values.map(
    (value, axis) =>
      share * share * (3 - 2 * share) * (to.values[axis] - value) +
      span * share * (1 - share) * ((1 - share) * leaving[axis] - share * arriving[axis]),
  );
}

/** Speeds up evenly for the share `easeFrom` of the time, and slows down for the share `easeTo`. */
function eased(share: number, easeFrom: number, easeTo: number): number {
  const [start, end] = [easeFrom, easeTo].map((ease) => Math.max(0, ease) / Math.max(1, easeFrom + easeTo));
  const speed = 2 / (2 - start - end);
  if (share < start) return (speed * share ** 2) / (2 * start);
  if (share > 1 - end) return 1 - (speed * (1 - share) ** 2) / (2 * end);
  return speed * (share - start / 2);
}
