import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { InputError } from '../../core/diagnostic.ts';
import { describeSystemError } from '../../pipeline/files/system-error.ts';
import type { Handler } from '../workspace/server/handler.ts';

export interface Mount {
  /** Holds the token, so whoever has it has the workspace. */
  url: string;
  close(): void;
}

/** A token that a page can work out again. The salt is served without it. */
interface Entry {
  salt: string;
  tokenFor(port: number): string;
}

/**
 * Serves the handler on 127.0.0.1. The token is the first part of every path: a cookie would also be sent to
 * every other server on this machine.
 */
export async function mountOnLoopback(handler: Handler, port = 0, entry?: Entry): Promise<Mount> {
  let prefix = Buffer.from(`/${randomBytes(24).toString('base64url')}/`);
  const listener = getRequestListener(handler, { overrideGlobalObjects: false });

  const server = createServer((request, response) => {
    const { host = '', origin = `http://${host}` } = request.headers;
    const path = request.url ?? '';
    const start = Buffer.from(path.slice(0, prefix.length));
    // Another name in Host is a page that rebound its own domain to this address.
    const isOurs = ownHosts().includes(host) && origin === `http://${host}`;
    if (isOurs && entry && path === '/salt') return void response.end(entry.salt);
    if (!isOurs || start.length !== prefix.length || !timingSafeEqual(start, prefix)) {
      response
        .writeHead(403, { 'Content-Type': 'text/plain' })
        .end('Open the address that Drydock printed when it started.');
      return;
    }
    request.url = path.slice(prefix.length - 1);
    void listener(request, response);
  });
  const ownHosts = (): string[] =>
    ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${(server.address() as AddressInfo).port}`).host);

  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new InputError(`cannot listen on port ${port}: ${describeSystemError(error)}`);
  });
  if (entry) prefix = Buffer.from(`/${entry.tokenFor((server.address() as AddressInfo).port)}/`);
  return {
    url: `http://${ownHosts()[0]}${prefix.toString()}`,
    close: () => server.close().closeAllConnections(),
  };
}
