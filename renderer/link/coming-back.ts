import type { ReadonlySignal } from '@preact/signals';

// In a browser, each start of Drydock has a new address. See main/browser/lasting-address.ts.

const POLL_MS = 700;

let key: string | undefined;

/** Says whether this tab can find the next start by itself. */
export const canComeBack = (): boolean => key !== undefined;

export async function rememberKey(): Promise<void> {
  if (location.protocol === 'http:') key ??= await textAt('key');
}

export async function comeBack(isConnected: ReadonlySignal<boolean>): Promise<void> {
  do {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const salt = key && (await textAt('/salt'));
    const path = key && salt && `/${await tokenOf(key, `${location.port} ${salt}`)}/`;
    // Another user's Drydock may have taken the port.
    if (path && path !== location.pathname && (await textAt(`${path}key`)) === key) return location.replace(path);
  } while (!isConnected.peek());
}

async function textAt(url: string): Promise<string | undefined> {
  const response = await fetch(url).catch(() => undefined);
  return response?.ok ? response.text() : undefined;
}

async function tokenOf(secret: string, message: string): Promise<string> {
  const encoder = new TextEncoder();
  const signer = await crypto.subtle.importKey(
    'raw',
    encoder.encode(secret),
    { name: 'HMAC', hash: 'SHA-256' },
    false,
    ['sign'],
  );
  const bytes = new Uint8Array(await crypto.subtle.sign('HMAC', signer, encoder.encode(message)), 0, 16);
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
