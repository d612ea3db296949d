/** How often an ASCII character is in a text. Limits are checked so, before anything is made of it. */
export function countIn(bytes: Uint8Array, character: string): number {
  const code = character.charCodeAt(0);
  let count = 0;
  for (let at = bytes.indexOf(code); at >= 0; at = bytes.indexOf(code, at + 1)) count++;
  return count;
}
