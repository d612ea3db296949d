import { basename } from '../../files/paths.ts';
import type { MapRef, Material, Slot } from '../../model/material.ts';
import { ambientSlot, withNamedOpacity } from '../reader.ts';
import type { Dialect } from './mtl-dialect.ts';
import type { MtlEntry } from './read-mtl.ts';

type Use = [slot: Slot | undefined, changes?: Partial<MapRef>];

const ONE_CHANNEL_SLOTS = new Set<Slot>([
  'opacity',
  'roughness',
  'metalness',
  'ao',
  'clearcoat',
  'clearcoatRoughness',
  'transmission',
  'sheenColor',
]);
/** Full red and green point along the diagonal. */
export const ANISOTROPY_TURN = -Math.PI / 4;
const channel = (letter: string): Partial<MapRef> => ({ swizzle: `${letter.repeat(3)}1` });

/** The slots that each statement fills, unless one above it has. Where it gives no slot, it is left out. */
const USES: Record<string, (path: string, dialect: Dialect, map: MapRef) => Use[]> = {
  map_kd: () => [['diffuse']],
  map_ks: () => [['specular']],
  map_ke: () => [['emissive']],
  map_d: () => [['opacity']],
  map_tr: (_, { isBlender }) => [[isBlender ? undefined : 'opacity', { isInverted: true }]],
  map_ao: () => [['ao']],
  norm: () => [['normal']],
  bump: () => [['normal']],
  map_pr: () => [['roughness']],
  map_pm: () => [['metalness']],
  map_orm: () => [
    ['ao', channel('r')],
    ['roughness', channel('g')],
    ['metalness', channel('b')],
  ],
  map_rma: () => [
    ['roughness', channel('r')],
    ['metalness', channel('g')],
    ['ao', channel('b')],
  ],
  // An exponent is glossiness, but Blender and its imitators put roughness here.
  map_ns: (path, { isPrincipled }) => [
    ['roughness', isPrincipled || /rough/i.test(basename(path)) ? {} : { isInverted: true }],
  ],
  // Elsewhere it is a picture of the surroundings.
  refl: (path, { isPrincipled }) => [
    [isPrincipled || /metal(lic|ness)/i.test(basename(path)) ? 'metalness' : undefined],
  ],
  map_ka: (path) => [[ambientSlot(path)]],
  map_pc: () => [['clearcoat']],
  map_pcr: () => [['clearcoatRoughness']],
  map_ps: () => [['sheenColor']],
  map_translucence: () => [['transmission']],
  map_tf: () => [['transmission']],
  // Its strength goes in blue. Red and green hold a direction, which `ANISOTROPY_TURN` turns back.
  map_aniso: (_path, _dialect, { swizzle }) => [['anisotropy', { swizzle: `11${swizzle[0]}1` }]],
};

/** The maps that fill a slot, and the paths of those that do not. */
export function mapsOfEntry({ maps }: MtlEntry, dialect: Dialect): { maps: Material['maps']; unused: string[] } {
  const filled: Material['maps'] = {};
  for (const [statement, usesOf] of Object.entries(USES)) {
    const map = maps.get(statement)?.map;
    for (const [slot, changes] of map ? usesOf(map.asked, dialect, map) : []) {
      if (map && slot)
        filled[slot] ??= { ...map, ...(!ONE_CHANNEL_SLOTS.has(slot) && { swizzle: 'rgba' }), ...changes };
    }
  }
  const used = new Set(Object.values(filled).map(({ asked }) => asked));
  return {
    maps: withNamedOpacity(filled),
    unused: [...maps.values()].map(({ map }) => map.asked).filter((path) => !used.has(path)),
  };
}
