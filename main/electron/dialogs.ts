import { dialog, type BrowserWindow, type FileFilter, type OpenDialogOptions } from 'electron';
import { normalize } from 'node:path';
import { extensionOf } from '../../core/files/paths.ts';
import { MODEL_EXTENSIONS } from '../../pipeline/importers/model-formats.ts';
import { IMAGE_EXTENSIONS } from '../../core/images/image.ts';
import type { Destination } from '../../core/protocol.ts';
import type { Host } from '../workspace/session/host.ts';

/** A filter takes only what follows the last dot, and on Linux it minds letter case. */
function filterFor(name: string, extensions: string[]): FileFilter[] {
  const endings = extensions.map((extension) => extensionOf(`file.${extension}`));
  return [{ name, extensions: endings.flatMap((ending) => [ending, ending.toUpperCase()]) }];
}

function imageDialog(subject: string): OpenDialogOptions {
  return { title: `Pick ${subject}`, properties: ['openFile'], filters: filterFor('Images', IMAGE_EXTENSIONS) };
}

/** On Windows and Linux one dialog cannot pick both files and folders. */
function dialogFor(destination: Destination): OpenDialogOptions {
  if (destination === 'folder') return { title: 'Open a folder', properties: ['openDirectory'] };
  if (destination === 'maps') return { title: 'Pick the folder of the missing maps', properties: ['openDirectory'] };
  // Effects have no standard extension.
  if (destination === 'effect') return { title: 'Open an effect', properties: ['openFile'] };
  if (destination === 'open' || destination === 'object') {
    const filters = filterFor('Models', MODEL_EXTENSIONS);
    return { title: 'Open a model', properties: ['openFile', 'multiSelections'], filters };
  }
  if (destination === 'skybox') return imageDialog('a skybox, or any face of one');
  if ('relink' in destination) return { title: `Pick the file for "${destination.relink}"`, properties: ['openFile'] };
  return imageDialog('texture' in destination ? destination.texture : `the ${destination.slot} map`);
}

export function createDialogs(parent: BrowserWindow): Host {
  return {
    async pickFiles(destination, folder) {
      const options = { ...dialogFor(destination), defaultPath: folder && normalize(folder) };
      const { canceled, filePaths } = await dialog.showOpenDialog(parent, options);
      return canceled ? [] : filePaths;
    },
    async pickOutput(suggestion) {
      const { canceled, filePath } = await dialog.showSaveDialog(parent, {
        title: 'Export',
        defaultPath: normalize(suggestion),
        filters: [{ name: 'Model', extensions: [extensionOf(suggestion)] }],
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      return canceled ? undefined : filePath;
    },
  };
}
