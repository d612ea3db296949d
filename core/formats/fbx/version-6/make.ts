import { FbxObject } from '../objects.ts';
import { FbxRecord, type Value } from '../record.ts';

/** Adds an object that a version 7 file would have had. */
export type Make = (type: string, name: string, subtype?: string, children?: FbxRecord[]) => FbxObject;

export function makerOf(objects: FbxObject[]): Make {
  return (type, name, subtype = '', children = []) => {
    const object = new FbxObject(new FbxRecord(type, ['', `${type}::${name}`, subtype], children));
    objects.push(object);
    return object;
  };
}

export const fields = (values: Record<string, Value>): FbxRecord[] =>
  Object.entries(values).map(([name, value]) => new FbxRecord(name, [value]));

/** The properties of `record`, with `changes`. Put first among an object's children, they are the ones that count. */
export function properties(changes: Record<string, Value>, record?: FbxRecord): FbxRecord {
  const changed = Object.entries(changes).map(([name, value]) => new FbxRecord('P', [name, '', '', '', value]));
  return new FbxRecord('Properties70', [], [...(record?.first('Properties70')?.children ?? []), ...changed]);
}
