import type { Slot } from '../../../model/material.ts';
import { reach } from '../../../reach.ts';
import type { TextureParameter } from '../../effect.ts';
import { flagOf, wordsOf } from '../assembly/sampler-flags.ts';
import { type Flow } from './flow.ts';
import { type Note, plainWords } from './notes.ts';

const SLOT_WORDS: [RegExp, Slot][] = [
  [/\b(normal|bump)/, 'normal'],
  [/\b(spec|gloss)/, 'specular'],
  [/\b(light ?map|occlusion|ao)\b/, 'ao'],
  [/\b(emissi|glow)/, 'emissive'],
];

function slotOf(flow: Flow, register: string, note?: Note): Slot {
  const said = SLOT_WORDS.find(([words]) => words.test(plainWords(note?.words)))?.[1];
  const texels = flow.lanesOf(register).flatMap(({ into }) => into);
  const unpacked = reach(texels, ({ into }) => into.filter(({ made }) => ['add', 'sub', 'mul'].includes(made)));
  const isDirection = unpacked.some(
    ({ made, into }) => made !== 'tex' && into.some((use) => ['nrm', 'm33'].includes(use.made)),
  );
  return said ?? (isDirection ? 'normal' : 'diffuse');
}

export function bindTexture(flow: Flow, register: string, note?: Note): TextureParameter {
  const flags = flow.lanesOf(register)[0].into[0].instruction?.sampling?.flags ?? 0;
  const texture = { kind: 'texture', name: register, slot: slotOf(flow, register, note) } as const;
  // The host would say how to sample, and there is none.
  if (wordsOf(flags).includes('ignoresampler'))
    return { ...texture, wrap: ['repeat', 'repeat'], filter: 'linear', hasMipmaps: true };
  const wrap = flagOf(flags, 'wrap') ?? '';
  return {
    ...texture,
    wrap: [wrap.startsWith('repeat') ? 'repeat' : 'clamp', /repeat(_v)?$/.test(wrap) ? 'repeat' : 'clamp'],
    filter: flagOf(flags, 'filter') === 'nearest' ? 'nearest' : 'linear',
    hasMipmaps: flagOf(flags, 'mip') !== 'mipnone',
  };
}
