import { expect, test } from 'vitest';
import { createMapRef, createMaterial } from '../../core/model/material.ts';
import type { LoadedMaterial } from '../../core/protocol.ts';
import { SetSaves } from '../../main/workspace/session/set-saves.ts';

const SLOTS = ['diffuse', 'normal', 'roughness', 'metalness'];

function setOf(side: number, slots = SLOTS): LoadedMaterial[] {
  const image = { key: '', width: side, height: side, channels: 4, hasAlpha: false };
  const maps = slots.map((slot) => [slot, { ...createMapRef(slot, { found: `/${slot}` }), image, isChosen: false }]);
  const pbr = { metalness: 1, roughness: 1, normalScale: 1, occlusionStrength: 1 };
  return [{ ...createMaterial('m', { pbr }), maps: Object.fromEntries(maps) }];
}

/** Plays saves, each a name and a time, and gives the time of each picture. A name with `!` is half written. */
function picturesOf(side: number, saves: [string, number][], atFirst = SLOTS): number[] {
  const waiter = new SetSaves();
  const [there, read, pictures] = [new Set(atFirst), new Set<string>(), [] as number[]];
  waiter.shown(setOf(side, atFirst));
  for (const [index, [save, time]] of saves.entries()) {
    const name = save.replace('!', '');
    const materials = setOf(side, [...there.add(name)]);
    if (save === name) read.add(name);
    const until = waiter.waitUntil(materials, read, new Set(save === name ? [] : [name]), time) ?? time;
    if (saves[index + 1]?.[1] <= until) continue;
    pictures.push(until);
    waiter.shown(materials);
    read.clear();
  }
  return pictures;
}

const exportAt = (start: number, gap: number) => SLOTS.map((slot, at): [string, number] => [slot, start + at * gap]);

test('one map waits briefly, and a large one not at all', () => {
  const saves: [string, number][] = [
    ['normal', 0],
    ['normal', 300],
    ['diffuse', 3000],
  ];
  expect(picturesOf(1024, saves)).toEqual([35, 335, 3035]);
  expect(picturesOf(2048, saves)).toEqual([0, 300, 3000]);
});

test('a set shows as soon as its last map has come', () => {
  expect(picturesOf(1024, exportAt(0, 30))).toEqual([125]);
});

test('a map that is being written counts as the next of the set', () => {
  const saves = SLOTS.flatMap((slot, at): [string, number][] => [
    [`${slot}!`, 2000 * at],
    [slot, 2000 * at + 2000],
  ]);
  expect(picturesOf(4096, saves.slice(1))).toEqual([8000]);
});

test('a slow export shows its first map alone only once, and a lone save ends the expectation', () => {
  const saves = [...exportAt(0, 2000), ...exportAt(20_000, 2000)];
  saves.push(['normal', 40_000], ['normal', 50_000]);
  expect(picturesOf(4096, saves)).toEqual([0, 6000, 26_000, 43_700, 50_000]);
});

test('a new set waits for maps that it has not seen yet', () => {
  expect(
    picturesOf(
      1024,
      [
        ['normal', 0],
        ['diffuse', 10],
        ['roughness', 300],
        ['metalness', 600],
      ],
      ['diffuse'],
    ),
  ).toEqual([1300]);
});

test('a stream of saves shows some', () => {
  const stream = Array.from({ length: 100 }, (_, at): [string, number] => [SLOTS[at % 2], 100 * at]);
  expect(picturesOf(1024, stream).length).toBeGreaterThan(1);
});

test('a lone map is not shown as broken while it grows', () => {
  const growing = Array.from({ length: 10 }, (_, at): [string, number] => ['normal!', 200 * at]);
  expect(picturesOf(1024, [...growing, ['normal', 2000]])).toEqual([2035]);
  expect(picturesOf(1024, growing)).toEqual([2100]);
});
