import { readdirSync, readFileSync } from 'node:fs';
import { Hono, type Context } from 'hono';
import { streamSSE } from 'hono/streaming';
import { getMimeType } from 'hono/utils/mime';
import { installedPath } from '../files/installation.ts';
import { commandSchema, destinationSchema } from './messages.ts';
import type { StateStore } from './state-store.ts';
import type { Workspace } from './workspace.ts';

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
 * The one door between the page and the disk. No route opens a path of its own choosing: it serves the page, the state, and the decoded
 * models and images that the state names. Each mount authenticates before it calls this.
 * Without a workspace it is read-only.
 */
export function createHandler(store: StateStore, workspace?: Workspace): Handler {
  const app = new Hono();
  const pageFiles = new Set(readdirSync(installedPath('dist/page')));

  app.use(async (context, next) => {
    for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
    await next();
  });

  app.get('/events', (context) =>
    streamSSE(context, async (stream) => {
      const unsubscribe = store.subscribe((state) => void stream.writeSSE({ data: JSON.stringify(state), retry: 500 }));
      // Electron never aborts a request's signal, but it does cancel the stream.
      await new Promise<void>((resolve) => stream.onAbort(resolve));
      unsubscribe();
    }),
  );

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
    await workspace.run(command);
    return context.body(null, 204);
  });

  app.post('/preview', async (context) => {
    const scene = await workspace.listing.preview(await context.req.text());
    return context.json(scene ?? null);
  });

  app.post('/upload', async (context) => {
    const form = await context.req.formData().catch(() => new FormData());
    const files = form.getAll('file').filter((entry) => typeof entry !== 'string');
    const { data: destination } = destinationSchema.safeParse(parseJson(form.get('destination')));
    if (!destination || files.length === 0) return context.text('That is not an upload.', 400);
    await workspace.receiveUploads(files, destination);
    return context.body(null, 204);
  });
}

function parseJson(entry: FormDataEntryValue | null): unknown {
  try {
    return typeof entry === 'string' ? JSON.parse(entry) : undefined;
  } catch {
    return undefined;
  }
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
