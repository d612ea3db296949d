import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { ShellBridge } from '../../core/commands.ts';
import { DROP_CHANNEL } from './launch.ts';

// The page hands over File objects and never paths, so it can open only what the user really dropped.
const bridge: ShellBridge = {
  async drop(files, destination) {
    const paths = files.map((file) => webUtils.getPathForFile(file as File));
    if (paths.length === 0 || paths.includes('')) return false;
    await ipcRenderer.invoke(DROP_CHANNEL, paths, destination);
    return true;
  },
};

contextBridge.exposeInMainWorld('drydockShell', bridge);
