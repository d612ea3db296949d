import type { Kind, ValueOf } from './kinds.ts';

/** One row of the table that drives flags, help, panels and saved settings. */
export interface Setting<Value = unknown> {
  label: string;
  kind: Kind;
  initial: Value;
  help: string;
  /** Where the flag is not named after the key, since it means something else to another command. */
  flag?: string;
}

export type SettingsTable = Record<string, Setting>;
export type ValuesOf<Table extends SettingsTable> = { [Name in keyof Table]: Table[Name]['initial'] };

export function setting<K extends Kind>(
  label: string,
  kind: K,
  initial: ValueOf<K>,
  help: string,
): Setting<ValueOf<K>> {
  return { label, kind, initial, help };
}

export function defaultsOf<Table extends SettingsTable>(table: Table): ValuesOf<Table> {
  return Object.fromEntries(Object.entries(table).map(([name, row]) => [name, row.initial])) as ValuesOf<Table>;
}

/** The members of `values` that `table` knows. */
export function pickSettings<Table extends SettingsTable>(table: Table, values: object): Partial<ValuesOf<Table>> {
  const known = Object.entries(values).filter(([name, value]) => Object.hasOwn(table, name) && value !== undefined);
  return Object.fromEntries(known) as Partial<ValuesOf<Table>>;
}
