import { createHmac, randomBytes } from 'node:crypto';
import * as z from 'zod/mini';
import { readData, storeData } from '../../pipeline/files/data-file.ts';
import type { Handler } from '../workspace/server/handler.ts';
import { mountOnLoopback, type Mount } from './loopback.ts';

// A tab that was open before a restart comes back, though each start has a token of its own. The token is made from a
// lasting key, which a page is given but never sends, and from a salt that anyone may ask for. So whatever takes the
// port while Drydock is stopped learns nothing that will ever open it.

const FILE = 'address.json';
const MOST_PORTS = 4;

const schema = z.object({ key: z.string(), ports: z.array(z.int()) });

/** Without a port, it takes the one of an earlier start if that is free. */
export async function mountLastingly(handler: Handler, port?: number): Promise<Mount> {
  const { key, ports } = readData(FILE, schema) ?? { key: randomBytes(32).toString('hex'), ports: [] };
  const salt = randomBytes(16).toString('hex');
  const entry = {
    salt,
    tokenFor: (at: number) => createHmac('sha256', key).update(`${at} ${salt}`).digest('hex').slice(0, 32),
  };
  const withKey: Handler = async (request) =>
    new URL(request.url).pathname === '/key' ? new Response(key) : handler(request);

  let mount: Mount | undefined;
  for (const earlier of port ? [] : ports)
    mount ??= await mountOnLoopback(withKey, earlier, entry).catch(() => undefined);
  mount ??= await mountOnLoopback(withKey, port, entry);
  const taken = port ? [] : [Number(new URL(mount.url).port)];
  storeData(FILE, { key, ports: [...new Set([...ports, ...taken])].slice(-MOST_PORTS) });
  return mount;
}
