import { readdirSync, readFileSync } from 'node:fs';
import { Hono, type Context } from 'hono';
import { streamSSE, type SSEStreamingApi } from 'hono/streaming';
import { getMimeType } from 'hono/utils/mime';
import type { WorkspaceState } from '../../../core/protocol.ts';
import { installedPath } from '../../../pipeline/files/installation.ts';
import { commandSchema, destinationSchema, pickerSchema } from './messages.ts';
import type { StateStore } from '../session/state-store.ts';
import type { Workspace } from '../session/workspace.ts';

export type Handler = (request: Request) => Promise<Response>;

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-store',
};

/**
 * The one door between the page and the disk. It serves the page, the state, the decoded models and images that the
 * state names, and the picker's listings, but never a file as it lies. Each mount authenticates before it calls this.
 * Without a workspace it is read-only.
 */
export function createHandler(store: StateStore, workspace?: Workspace): Handler {
  const app = new Hono();
  const pageFiles = new Set(readdirSync(installedPath('dist/page')));

  app.use(async (context, next) => {
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    await next();
  });

  app.get('/events', (context) => streamSSE(context, (stream) => sendStates(store, stream)));

  app.get('/blob/:key', (context) => {
    const bytes = store.blob(context.req.param('key'));
    return bytes ? sendBytes(context, bytes, 'application/octet-stream') : context.notFound();
  });

  app.get('/:name?', (context) => {
    const name = context.req.param('name') ?? 'index.html';
    if (!pageFiles.has(name)) return context.notFound();
    return sendBytes(context, readFileSync(installedPath(`dist/page/${name}`)), getMimeType(name) ?? 'text/plain');
  });

  if (workspace) addActions(app, workspace);
  return async (request) => app.fetch(request);
}

function addActions(app: Hono, workspace: Workspace): void {
  app.post('/command', async (context) => {
    const { data: command } = commandSchema.safeParse(await context.req.json().catch(() => undefined));
    if (!command) return context.text('That is not a command.', 400);
    return context.json(await workspace.run(command));
  });

  app.post('/picker', async (context) => {
    const { data } = pickerSchema.safeParse(await context.req.json().catch(() => undefined));
    const view = data && (await workspace.viewFolder(data.destination, data.path));
    return view ? context.json(view) : context.notFound();
  });

  app.post('/preview', async (context) => {
    return context.json((await workspace.listing.preview(await context.req.text())) ?? null);
  });

  app.post('/reach', async (context) => context.json((await workspace.reach(await context.req.text())) ?? null));

  // A file at a time, straight to the disk: parsing a form would hold all in memory, and stall this thread.
  app.put('/drop/:id', async (context) => {
    const content = (context.req.raw.body as AsyncIterable<Uint8Array> | null) ?? [];
    const isStored = await workspace.storeUpload(context.req.param('id'), context.req.query('name') ?? '', content);
    return context.body(null, isStored ? 204 : 400);
  });

  app.post('/drop/:id', async (context) => {
    const { data: destination } = destinationSchema.safeParse(await context.req.json().catch(() => undefined));
    if (!destination) return context.text('That is not a destination.', 400);
    await workspace.receive(workspace.copies.take(context.req.param('id')), destination);
    return context.body(null, 204);
  });
}

/** A page that reads slowly, or is asleep, gets the newest state next, and nothing piles up for it. */
async function sendStates(store: StateStore, stream: SSEStreamingApi): Promise<void> {
  let sent: WorkspaceState | undefined;
  let wake = (): void => undefined;
  const unsubscribe = store.subscribe(() => wake());
  // Electron never aborts a request's signal, but it does cancel the stream.
  stream.onAbort(() => wake());
  while (!stream.aborted) {
    if (sent === store.state) await new Promise<void>((resolve) => (wake = resolve));
    else await stream.writeSSE({ data: JSON.stringify((sent = store.state)), retry: 500 });
  }
  unsubscribe();
}

/** As a stream of one piece, because a Response made from bytes copies them first. */
function sendBytes(context: Context, bytes: Uint8Array, type: string): Response {
  const body = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return context.body(body, 200, { 'Content-Type': type, 'Content-Length': String(bytes.length) });
}
