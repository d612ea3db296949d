import fc from 'fast-check';
import { expect } from 'vitest';
import { MeshPoser } from '../../core/animation/pose-mesh.ts';
import { InputError } from '../../core/diagnostic.ts';
import { readBin } from '../../core/formats/bin/read-bin.ts';
import { writeBin } from '../../core/formats/bin/write-bin.ts';
import type { Model } from '../../core/model/model.ts';
import { openInMemory } from './files.ts';
import { byCorner } from './models.ts';

/** Each corner's position at a time in the first clip. */
export const posedCorners = (model: Model, time: number) =>
  byCorner(model, new MeshPoser(model).pose(model.clips?.[0], time).positions, 3);

export const messagesOf = ({ diagnostics }: { diagnostics: { message: string }[] }) =>
  diagnostics.map(({ message }) => message);

/** Cuts, overwrites and splices the file at random. It must give a model that a .bin can hold, or an InputError. */
export function survivesDamage(path: string, content: string | Uint8Array) {
  const bytes = Buffer.from(content);
  const junk = fc.constantFrom('', '-', '0', '9', '"', ' ', '99999999999', '\xff\xff\xff\x7f', '\0\0\0\0');
  return fc.assert(
    fc.asyncProperty(fc.nat(bytes.length), fc.constantFrom(0, 1, 4, Infinity), junk, async (at, removed, added) => {
      const damaged = Buffer.concat([
        bytes.subarray(0, at),
        Buffer.from(added, 'latin1'),
        bytes.subarray(at + removed),
      ]);
      const model = await openInMemory({ [path]: damaged }).then(
        (opened) => opened.model,
        (error: unknown) => {
          expect(error).toBeInstanceOf(InputError);
        },
      );
      if (model) expect(readBin(writeBin(model)).parts).toEqual(model.parts);
    }),
    { numRuns: 300 },
  );
}
