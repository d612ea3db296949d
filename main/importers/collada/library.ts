// What three's ColladaParser gives, as far as it is used here.

export interface Source<Value = number> {
  array: Value[] | Float64Array;
  stride: number;
}

export interface Primitive {
  type: string;
  material: string | null;
  /** By semantic, with the number of its set added after the first. */
  inputs: Record<string, { id: string; offset: number }>;
  /** How many numbers in `p` make a corner. */
  stride: number;
  p?: number[] | Float64Array;
  vcount?: number[] | Float64Array;
}

export interface Geometry {
  name: string | null;
  sources: Record<string, Source>;
  vertices: Record<string, string>;
  primitives: Primitive[];
}

export interface Skin {
  bindShapeMatrix?: number[];
  sources: Record<string, Source<number | string>>;
  joints: { inputs: Record<string, string> };
  vertexWeights: Pick<Primitive, 'inputs'> & { vcount?: number[]; v?: number[] };
}

export interface Instance {
  id: string;
  /** The material for each symbol. */
  materials: Record<string, string>;
  skeletons: string[];
}

export type Step =
  | { type: 'matrix'; array: number[] }
  | { type: 'rotate'; axis: number[]; angle: number }
  | { type: 'translate' | 'scale'; x: number; y: number; z: number };

export interface ColladaNode {
  id: string;
  sid: string | null;
  name: string;
  nodes: string[];
  instanceNodes: string[];
  instanceGeometries: Instance[];
  instanceControllers: Instance[];
  transformOrder: string[];
  transformData: Record<string, Step>;
}

export interface Animation {
  sources: Record<string, Source<number | string>>;
  samplers: Record<string, { inputs: Record<string, string> }>;
  channels: Record<string, { id: string; sid: string; member?: string; indices?: number[]; sampler: string }>;
}

type ById<Entry> = Record<string, Entry | undefined>;

export interface Library {
  animations: ById<Animation>;
  controllers: ById<{ id: string; skin?: Skin }>;
  geometries: ById<Geometry>;
  nodes: ById<ColladaNode>;
  visualScenes: ById<{ children: ColladaNode[] }>;
}

export interface Parsed {
  library: Library;
  asset: { unit: number; upAxis: string };
}
