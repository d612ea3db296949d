export const SCHEME = 'drydock';
const HOST = 'app';
export const PAGE_URL = `${SCHEME}://${HOST}/`;

/** By protocol and host, because Node gives every custom scheme the origin "null". */
export function isOwnUrl(text: string | undefined): boolean {
  if (text === undefined || !URL.canParse(text)) return false;
  const { protocol, host } = new URL(text);
  return protocol === `${SCHEME}:` && host === HOST;
}
