import { ipcMain, Menu, protocol, session } from 'electron';
import * as z from 'zod/mini';
import { createHandler } from '../workspace/server/handler.ts';
import { destinationSchema } from '../workspace/server/messages.ts';
import type { Workspace } from '../workspace/session/workspace.ts';
import { DROP_CHANNEL } from './launch.ts';
import { menuTemplate } from './menu.ts';
import { isOwnUrl, SCHEME } from './origin.ts';

/** Lets Drydock's own page, its drops and the menu reach the workspace, and nothing else. */
export function mountInElectron(workspace: Workspace): void {
  const handler = createHandler(workspace.store, workspace);
  protocol.handle(SCHEME, (request) => {
    const { initiatorOrigin } = request as { initiatorOrigin?: string };
    const isOurs = isOwnUrl(request.url) && (!initiatorOrigin || isOwnUrl(initiatorOrigin));
    return isOurs ? handler(request) : new Response(null, { status: 403 });
  });

  session.defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.defaultSession.setPermissionCheckHandler(() => false);

  ipcMain.handle(DROP_CHANNEL, async (event, paths: unknown, destination: unknown) => {
    if (!isOwnUrl(event.senderFrame?.url)) throw new Error("Only Drydock's own page may drop files.");
    await workspace.receive(z.array(z.string()).parse(paths), destinationSchema.parse(destination));
  });

  let menuRecent: string[] | undefined;
  workspace.store.subscribe(({ recent }) => {
    if (recent === menuRecent) return;
    menuRecent = recent;
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(recent, (command) => void workspace.run(command))));
  });
}
