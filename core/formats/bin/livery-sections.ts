import { InputError } from '../../diagnostic.ts';
import { isPaintJob, type Liveries, type Livery } from '../../model/livery.ts';
import type { Rgb } from '../../model/material.ts';
import type { Model } from '../../model/model.ts';
import { hasMagic, HEADER, record, type Section } from './layout.ts';
import type { Pool } from './pool.ts';
import { damaged, Sections } from './sections.ts';

export function writeLiveries({ paint }: Model, text: Pool<string>): Section[] {
  const all = paint ? [{ ...paint.livery, name: '' }, ...paint.liveries] : [];
  const recordOf = ({ name, primary, secondary, dirtColor, dirt }: Livery): ArrayBufferView[] =>
    record([text.offsetOf(name)], [...primary, ...secondary, ...dirtColor, dirt]);
  return [['LIVR', all.flatMap(recordOf)]];
}

export function viewLiveries(sections: Sections): Liveries | undefined {
  const [first, ...liveries] = sections.records('LIVR', 1, ([name], floats): Livery => {
    // As it was typed: 0.35, and not the float that is nearest to it.
    const values = floats.map((value) => Number(value.toPrecision(7)));
    const [primary, secondary, dirtColor] = [0, 3, 6].map((at) => values.slice(at, at + 3) as Rgb);
    const livery = { name: sections.name(name), primary, secondary, dirt: values[9], dirtColor };
    if (!isPaintJob(livery)) throw damaged('a livery holds a value out of range');
    return livery;
  });
  if (!first) return undefined;
  if (liveries.some(({ name }) => !name)) throw damaged('a kept livery has no name');
  const { name: _, ...livery } = first;
  return { livery, liveries };
}

/** Reads nothing else of the file. Undefined if it has none, or is damaged, which `readBin` reports. */
export function liveriesOfBin(file: Uint8Array): Liveries | undefined {
  try {
    return file.length >= HEADER.end && hasMagic(file) ? viewLiveries(new Sections(file)) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
