import { dialog, type BrowserWindow, type FileFilter } from 'electron';
import { normalize } from 'node:path';
import { extensionOf } from '../../core/files/paths.ts';
import { MODEL_EXTENSIONS } from '../../core/formats/model-formats.ts';
import { IMAGE_EXTENSIONS } from '../../core/images/image.ts';
import { questionFor, type Question } from '../../core/questions.ts';
import type { Dialogs } from '../workspace/session/workspace.ts';

/** A filter takes only what follows the last dot, and on Linux it minds letter case. */
function filterFor(name: string, extensions: string[]): FileFilter[] {
  const endings = extensions.map((extension) => extensionOf(`file.${extension}`));
  return [{ name, extensions: endings.flatMap((ending) => [ending, ending.toUpperCase()]) }];
}

/** Effects have no standard extension. */
const FILTERS: Partial<Record<Question['takes'], FileFilter[]>> = {
  model: filterFor('Models', MODEL_EXTENSIONS),
  image: filterFor('Images', IMAGE_EXTENSIONS),
};

export function createDialogs(parent: BrowserWindow): Dialogs {
  return async (destination, start) => {
    const { title, takes, isMultiple } = questionFor(destination);
    const options = { title, defaultPath: start && normalize(start) };
    if (takes === 'output') {
      const { canceled, filePath } = await dialog.showSaveDialog(parent, {
        ...options,
        filters: [{ name: 'Model', extensions: [extensionOf(start ?? '')] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? [] : [filePath];
    }
    const { canceled, filePaths } = await dialog.showOpenDialog(parent, {
      ...options,
      filters: FILTERS[takes],
      properties:
        takes === 'folder'
          ? ['openDirectory', 'createDirectory']
          : isMultiple
            ? ['openFile', 'multiSelections']
            : ['openFile'],
    });
    return canceled ? [] : filePaths;
  };
}
