import { basename } from './files/paths.ts';
import type { Destination } from './commands.ts';

/** What a native dialog, or the page's picker, asks for. */
export interface Question {
  title: string;
  /** An `output` is a file to write, and `any` is of any kind that Drydock opens. */
  takes: 'model' | 'image' | 'effect' | 'any' | 'folder' | 'output';
  isMultiple?: boolean;
}

const QUESTIONS: Record<Extract<Destination, string>, Question> = {
  open: { title: 'Open a model', takes: 'model', isMultiple: true },
  object: { title: 'Add a model to the scene', takes: 'model', isMultiple: true },
  high: { title: 'Pick the high model', takes: 'model' },
  cage: { title: 'Pick the cage', takes: 'model' },
  folder: { title: 'Open a folder', takes: 'folder' },
  maps: { title: 'Pick the folder of the missing maps', takes: 'folder' },
  skybox: { title: 'Pick a skybox, or any face of one', takes: 'image' },
  effect: { title: 'Open an effect', takes: 'effect' },
  export: { title: 'Export as', takes: 'output' },
  'export-folder': { title: 'Export the folder into', takes: 'folder' },
  'export-effect': { title: 'Export the effect into', takes: 'folder' },
  'export-maps': { title: 'Save the baked maps into', takes: 'folder' },
  'export-masks': { title: 'Save the mask into', takes: 'folder' },
};

export function questionFor(destination: Destination): Question {
  if (typeof destination === 'string') return QUESTIONS[destination];
  if ('relink' in destination) return { title: `Pick the file for "${destination.relink}"`, takes: 'any' };
  if ('original' in destination) return { title: `Find ${basename(destination.original)} on disk`, takes: 'any' };
  return {
    title: `Pick ${'texture' in destination ? destination.texture : `the ${destination.slot} map`}`,
    takes: 'image',
  };
}
