import type { Span } from '../../asset/sample-motion.ts';
import type { Curve } from './curve.ts';
import type { FbxRecord } from './record.ts';

/** What a curve does outside its keys. With any other letter it holds still. */
const MODE = { repeat: 'R', mirror: 'M', addUp: 'A', slope: 'K' };
/** The share of a curve's length over which its slope at an end is measured. */
const NUDGE = 1e-4;

export function extrapolated(curve: Curve, record: FbxRecord, span: Span): Curve {
  const { times } = curve;
  const [first, last] = [times[0], times[times.length - 1]];
  const before = beyond(curve, record.first('Pre-Extrapolation'), first, last);
  const after = beyond(curve, record.first('Post-Extrapolation'), last, first);
  const earlier = before && span.start < first ? [span.start] : [];
  const later = after && span.end > last && span.end < Infinity ? [span.end] : [];
  if (earlier.length + later.length === 0) return curve;
  return {
    times: Float32Array.from([...earlier, ...times, ...later]),
    isCurved: true,
    holds: (key) =>
      key >= earlier.length && key - earlier.length < times.length - 1 && curve.holds(key - earlier.length),
    valueAt: (time) => {
      if (time < first && before) return before(time);
      return time > last && after ? after(time) : curve.valueAt(time);
    },
  };
}

/** The curve past its end at `near`. Its other end is at `far`. */
function beyond(
  { valueAt }: Curve,
  rule: FbxRecord | undefined,
  near: number,
  far: number,
): Curve['valueAt'] | undefined {
  const written = rule?.textOf('Type') ?? '';
  const mode = /^\d+$/.test(written) ? String.fromCharCode(Number(written)) : written;
  if (near === far || !Object.values(MODE).includes(mode)) return undefined;
  const [length, repeats] = [near - far, Number(rule?.textOf('Repetition') || -1)];
  return (time) => {
    const lengths = (time - near) / length;
    if (mode === MODE.slope)
      return valueAt(near) + (lengths * (valueAt(near) - valueAt(near - NUDGE * length))) / NUDGE;
    const played = repeats < 0 ? lengths : Math.min(lengths, repeats);
    const round = Math.ceil(played);
    const share = played - round + 1;
    if (mode === MODE.mirror && round % 2 === 1) return valueAt(near - share * length);
    return valueAt(far + share * length) + (mode === MODE.addUp ? round * (valueAt(near) - valueAt(far)) : 0);
  };
}
