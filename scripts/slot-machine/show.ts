import { valueAt } from '../../core/effects/drivers.ts';
import { LAMPS, lampWord, widgetWord } from '../../core/effects/slot-machine/palette.ts';
import type { Driver } from '../../core/effects/tuning.ts';
import { REELS, SYMBOLS, type ReelSymbol } from './layout.ts';

interface Key {
  time: number;
  value: number[];
}

/** Seconds. The timeline loops after this, so the last play ends on what the first starts from. */
const LOOP = 20;
const BEAT = 0.25;

const PLAYS: { start: number; result: ReelSymbol[] }[] = [
  { start: 1, result: ['cherries', 'bell', 'diamond'] },
  { start: 9, result: ['seven', 'seven', 'seven'] },
];
const JACKPOT = PLAYS[1];

const stopOf = (start: number, reel: number): number => start + 3 + reel;

/** The offset that puts a symbol on the pay line. */
function offsetOf(symbol: ReelSymbol): number {
  return (SYMBOLS.indexOf(symbol) + 0.5) / SYMBOLS.length - (REELS[0].height - 1) / 2 / 255;
}

/** A falling offset moves the symbols down. Each spin slows, overshoots and settles. */
function reelKeys(reel: number): Key[] {
  let offset = offsetOf(JACKPOT.result[reel]);
  return PLAYS.flatMap(({ start, result }) => {
    const [from, stop, wanted] = [offset, stopOf(start, reel), offsetOf(result[reel])];
    offset = wanted + Math.round(from - wanted - 1.3 * (stop - start));
    const keys = [
      [start, from],
      [start + 0.25, from + 0.02],
      [stop - 0.75, offset + 0.3],
      [stop - 0.25, offset - 0.02],
      [stop, offset],
    ];
    return keys.map(([time, value]) => ({ time, value: [value] }));
  });
}

/** They chase while the reels spin, flash for the jackpot, and otherwise take turns. */
function isLit(lamp: number, beat: number): boolean {
  const time = beat * BEAT;
  const lastStop = (start: number): number => stopOf(start, REELS.length - 1);
  if (PLAYS.some(({ start }) => time >= start && time < lastStop(start))) return (lamp + 2 * beat) % 3 === 0;
  const sinceWin = time - lastStop(JACKPOT.start);
  return sinceWin >= 0 && sinceWin < 4 ? beat % 2 === 0 : (lamp + Math.floor(beat / 2)) % 2 === 0;
}

function lampKeys(): Key[] {
  return Array.from({ length: LOOP / BEAT }, (_, beat) => {
    const lit = Array.from({ length: LAMPS }, (_unused, lamp) => (isLit(lamp, beat) ? lampWord(lamp) : 0));
    const value = [lit.reduce((word, bit) => word | bit, widgetWord(0, 0))];
    return [beat, beat + 1].map((edge) => ({ time: edge * BEAT, value }));
  }).flat();
}

/** What a game's script would set, as timed values. */
export function showValues(): Record<string, Driver> {
  const reels = REELS.map((_, reel) => ({ keys: reelKeys(reel) }));
  const times = new Set(reels.flatMap(({ keys }) => keys.map(({ time }) => time)));
  const offsets = [...times]
    .toSorted((a, b) => a - b)
    .map((time) => ({ time, value: reels.map((reel) => Number(valueAt(reel, time)[0].toFixed(4))) }));
  return { vecSkill41: { keys: lampKeys() }, matMtl: { keys: offsets } };
}
