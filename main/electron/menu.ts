import type { MenuItemConstructorOptions } from 'electron';
import type { Command } from '../../core/commands.ts';

/** The page handles the keys, as it must in a browser, so the menu only shows them. */
export function menuTemplate(recent: string[], run: (command: Command) => void): MenuItemConstructorOptions[] {
  const item = (label: string, command: Command, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    registerAccelerator: false,
    click: () => run(command),
  });
  const separator = { type: 'separator' } as const;
  const isMac = process.platform === 'darwin';
  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: 'File',
      submenu: [
        item('Open Model…', { type: 'pick', destination: 'open' }, 'CmdOrCtrl+O'),
        item('Open Folder…', { type: 'pick', destination: 'folder' }, 'CmdOrCtrl+Shift+O'),
        // In a label, a lone ampersand marks a shortcut letter.
        {
          label: 'Open Recent',
          submenu: recent.map((path) => item(path.replaceAll('&', '&&'), { type: 'open', path })),
        },
        item('Open Sample Ship', { type: 'open-sample' }),
        item('Open Slot Machine', { type: 'open-slot-machine' }),
        separator,
        item('Reload', { type: 'reload' }, 'F5'),
        item('Save Settings', { type: 'save' }, 'CmdOrCtrl+S'),
        item('Save All', { type: 'save-all' }),
        item('Bake', { type: 'bake' }, 'CmdOrCtrl+B'),
        item('Export', { type: 'export' }, 'CmdOrCtrl+E'),
        item('Export As…', { type: 'pick', destination: 'export' }, 'CmdOrCtrl+Shift+E'),
        separator,
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    {
      label: 'Edit',
      submenu: [
        item('Undo', { type: 'undo' }, 'CmdOrCtrl+Z'),
        item('Redo', { type: 'redo' }, 'CmdOrCtrl+Shift+Z'),
        separator,
        ...(['cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
      ],
    },
    {
      label: 'View',
      submenu: [{ role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'resetZoom' }, { role: 'togglefullscreen' }],
    },
    { role: 'windowMenu' },
  ];
}
