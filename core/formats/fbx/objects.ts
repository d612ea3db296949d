import { InputError } from '../../diagnostic.ts';
import type { FbxRecord, Value } from './record.ts';

/** `property` is set when the link is to one property of the owner. */
export interface Link {
  object: FbxObject;
  property?: string;
}

type Properties = Map<string, FbxRecord>;

/** A property's values follow its name, two types and its flags. */
export const FIRST_VALUE = 4;

const propertiesOf = (record: FbxRecord | undefined): Properties =>
  new Map(record?.first('Properties70')?.children.map((property) => [property.textAt(0), property]));

/** A node, mesh, material or the like, with the objects that are connected to it. */
export class FbxObject {
  readonly name: string;
  /** Such as `Mesh` for a Geometry, or `Cluster` for a Deformer. */
  readonly subtype: string;
  readonly links: Link[] = [];
  readonly owners: Link[] = [];
  readonly properties: Properties;

  constructor(
    readonly record: FbxRecord,
    private readonly defaults?: Properties,
  ) {
    const [name, binaryClass] = record.textAt(1).split('\0\x01');
    this.name = binaryClass === undefined ? name.replace(/^\w*::/, '') : name;
    this.subtype = record.textAt(2);
    this.properties = propertiesOf(record);
  }

  link(object: FbxObject, property?: string): void {
    this.links.push({ object, property });
    object.owners.push({ object: this, property });
  }

  linked(type: string, subtype?: string): FbxObject[] {
    return this.links
      .map(({ object }) => object)
      .filter((object) => object.record.name === type && (subtype ?? object.subtype) === object.subtype);
  }

  /** Whether it states the property itself, and does not leave it to its type. */
  has(name: string): boolean {
    return this.properties.has(name);
  }

  text(name: string): string {
    return this.properties.get(name)?.textAt(FIRST_VALUE) ?? '';
  }

  /** The result is not to be changed: it may be `usual` itself. */
  numbers(name: string, usual: number[]): number[] {
    const values = this.valuesOf(name);
    return values ? usual.map((value, at) => Number(values[FIRST_VALUE + at] ?? value)) : usual;
  }

  number(name: string, usual: number): number {
    return Number(this.valuesOf(name)?.[FIRST_VALUE] ?? usual);
  }

  private valuesOf(name: string): Value[] | undefined {
    return (this.properties.get(name) ?? this.defaults?.get(name))?.values;
  }
}

export function readObjects(top: FbxRecord): FbxObject[] {
  const connections = top.first('Connections');
  if (!connections) throw new InputError('the file is cut short: it ends before its connections');

  const types = top.first('Definitions')?.all('ObjectType') ?? [];
  const defaults = new Map(types.map((type) => [type.textAt(0), propertiesOf(type.first('PropertyTemplate'))]));
  const records = top.first('Objects')?.children ?? [];
  const objects = new Map(
    records.map((record) => [record.textAt(0), new FbxObject(record, defaults.get(record.name))]),
  );
  for (const connection of connections.children) {
    const [object, owner] = [1, 2].map((at) => objects.get(connection.textAt(at)));
    const property = connection.textAt(0) === 'OP' ? connection.textAt(3) : undefined;
    if (object && !connection.textAt(0).startsWith('P')) owner?.link(object, property);
  }
  return [...objects.values()];
}

export function parentOf(model: FbxObject): FbxObject | undefined {
  return model.owners.find(({ object, property }) => object.record.name === 'Model' && !property)?.object;
}
