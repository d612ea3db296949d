import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PLACED } from '../support/agal.ts';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';

test('assemble and disassemble undo each other', async () => {
  const text = `// @vertex 1\n${PLACED}\n// @fragment 1\nmov oc, fc0.zyx\n`;
  const folder = tempFolder({ 'a.agal': text });
  await drydock(['effect', 'assemble', 'a.agal', '-o', 'both'], folder);
  await drydock(['effect', 'assemble', 'a.agal', '--stage', 'fragment', '-o', 'half'], folder);
  expect((await drydock(['effect', 'disassemble', 'both'], folder)).stdout).toBe(text);
  expect(readFileSync(`${folder}/half`)).toEqual(readFileSync(`${folder}/both`).subarray(31));
});

test('a program that the player would refuse is not written', async () => {
  const folder = tempFolder({ 'a.agal': 'mov oc, ft0' });
  const { status, stderr } = await drydock(['effect', 'assemble', 'a.agal', '-o', 'out'], folder);
  expect([status, existsSync(`${folder}/out`)]).toEqual([1, false]);
  expect(stderr).toContain('a.agal:1:9: error: ft0 is read before it is written');
});

test('check passes over the ActionScript in a folder that holds no AGAL', async () => {
  const folder = tempFolder({ 'Menu.as': 'var s:String = "hi";', 'Tint.as': 'var s:String = "mov oc, fc0";' });
  const results = JSON.parse((await drydock(['check', folder, '--json'])).stdout);
  expect(results).toMatchObject([{ file: `${folder}/Tint.as`, ok: true }]);
});
