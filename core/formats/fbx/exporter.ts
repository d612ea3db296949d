import { FbxObject } from './objects.ts';
import type { FbxRecord } from './record.ts';

/** The program that wrote a file. Each means something else by the same fields. */
export interface Exporter {
  isBlender: boolean;
  isMaya: boolean;
  /** From Blender 2.8 on, Phong's properties stand for the inputs of the Principled shader. */
  isPrincipled: boolean;
  /** Those of Lambert and Phong materials. A physical material's always are. */
  hasLinearColours: boolean;
  hasLinearVertexColours: boolean;
}

/** Each program, with its first release that works in linear light unless it is told not to. */
const LINEAR_SINCE: [RegExp, number][] = [
  [/maya/i, 2016],
  [/3ds ?max/i, 2014],
  [/substance|houdini/i, 0],
];

export function exporterOf(top: FbxRecord): Exporter {
  const header = top.first('FBXHeaderExtension');
  const creator = top.textOf('Creator') || (header?.textOf('Creator') ?? '');
  const isBlender = creator.startsWith('Blender');
  const info = new FbxObject(header?.first('SceneInfo') ?? top);
  const said = (field: string): string => info.text(`LastSaved|${field}`) || info.text(`Original|${field}`);
  const program = said('ApplicationName') || creator;
  const year = Number(/20\d\d/.exec(said('ApplicationVersion'))?.[0] ?? Infinity);
  const isLinear = LINEAR_SINCE.some(([name, since]) => name.test(program) && year >= since);
  return {
    isBlender,
    isMaya: /maya/i.test(program),
    isPrincipled: isBlender && Number(/\d+\.\d+/.exec(creator)?.[0] ?? Infinity) >= 2.8,
    hasLinearColours: isBlender || isLinear,
    hasLinearVertexColours: !isBlender && isLinear,
  };
}
