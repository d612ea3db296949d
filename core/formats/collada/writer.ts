import type { Element } from './element.ts';

/** Where the program that wrote a file reads the standard in its own way. */
export interface Writer {
  isBlender: boolean;
  isMax: boolean;
  isMaya: boolean;
  isSketchUp: boolean;
  /** From Blender 2.8 on, Lambert's values stand for the inputs of the Principled shader. */
  isPrincipled: boolean;
  hasLinearColours: boolean;
  hasLinearVertexColours: boolean;
  /** How a `<transparent>` that names no mode is read. Collada 1.4.0 had only RGB_ZERO, and some kept to that. */
  plainOpaque: 'A_ONE' | 'RGB_ZERO';
  /** Its masks are solid where they are white, whichever mode it names. */
  hasWhiteAsSolid: boolean;
  /** Others write, for a solid material, values that make it invisible. */
  meansInvisible: boolean;
}

const FIRST_LINEAR_MAYA = 2016;

export function writerOf(asset: Element | undefined): Writer {
  const tool = asset?.all('authoring_tool').reduce((all, { text }) => `${all} ${text.slice(0, 200)}`, '') ?? '';
  const blenderVersion = Number(/Blender (\d+\.\d+)/.exec(tool)?.[1] ?? 0);
  const isMax = /3ds ?Max|ColladaMax/i.test(tool);
  const isMaya = !isMax && /Maya|OpenCOLLADA ?20\d\d/i.test(tool);
  const isFbx = /FBX COLLADA/i.test(tool);
  const mayaVersion = isMaya ? Number(/(?:Maya|OpenCOLLADA) ?(20\d\d)/i.exec(tool)?.[1]) : 0;
  const isLinear = mayaVersion >= FIRST_LINEAR_MAYA || /Substance|Houdini/i.test(tool);
  return {
    isBlender: blenderVersion > 0,
    isMax,
    isMaya,
    isSketchUp: /SketchUp/i.test(tool),
    isPrincipled: blenderVersion >= 2.8 && !/Exporter for Blender/i.test(tool),
    hasLinearColours: blenderVersion >= 2.5 || isLinear,
    hasLinearVertexColours: isLinear,
    plainOpaque: isFbx || /Google SketchUp [1-7]\.|Illusoft|MeshLab|ColladaMaya/i.test(tool) ? 'RGB_ZERO' : 'A_ONE',
    hasWhiteAsSolid: isMax || isFbx,
    meansInvisible: blenderVersion >= 2.8 || /OpenCOLLADA/i.test(tool),
  };
}
