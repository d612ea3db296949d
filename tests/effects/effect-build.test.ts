import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drydock } from '../support/cli.ts';
import { tempFolder } from '../support/files.ts';
import { bytesOf, EFFECT, FRAGMENT, luaEffect, PROJECT, VERTEX } from './lua-project.ts';

async function build(source: string, flags: string[] = [], project: Record<string, string> = PROJECT) {
  const folder = tempFolder({ ...project, [EFFECT]: source });
  const run = await drydock(['effect', 'build', EFFECT, '-o', 'out/a.effect', ...flags], folder);
  const read = (path: string) => (existsSync(`${folder}/${path}`) ? readFileSync(`${folder}/${path}`) : undefined);
  return { ...run, read, output: read('out/a.effect') };
}

const OPAQUE = luaEffect('depth_testing = true, depth_writing = true');

test('it writes the byte and both paths, and the shaders for OpenGL', async () => {
  const { status, stderr, output, read } = await build(OPAQUE, ['--data', 'out/data']);
  expect(status).toBe(0);
  expect(output).toEqual(Buffer.from(bytesOf(6, `data/${VERTEX}`, 0, `data/${FRAGMENT}`, 0)));
  expect(stderr).toMatch(/0x06 .* four-bit scheme, guessed/);
  expect(String(read(`out/data/${VERTEX}`))).toMatch(/^#version 420\n[^#]*gl_Position/);
  expect(String(read(`out/data/${FRAGMENT}`))).toContain('vec4( 0, 1, 0, 1 )');
});

test('flags choose the scheme and the platform', async () => {
  const { output, read } = await build(OPAQUE, ['--scheme', '2015', '--platform', 'd3d', '--data', 'data']);
  expect(output?.[0]).toBe(0x0e);
  expect(String(read(`data/${VERTEX}`))).toContain('register( b0 )');
});

test('missing shaders are an error only when they are to be written', async () => {
  expect(await build(OPAQUE, [], {})).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('warning') as string,
  });
  expect(await build(OPAQUE, ['--data', 'data'], {})).toMatchObject({ status: 1, output: undefined });
});

test.each([
  [`return { passes = { { vertex = "${VERTEX}", fragment = "${FRAGMENT}" } } }`, [], /a binary effect cannot hold/],
  [`return { vertex = "../${VERTEX}", fragment = "${FRAGMENT}" }`, ['--data', 'data'], /cannot lie under data/],
  [OPAQUE, ['--data', 'Engine/Content'], /would overwrite this input/],
  [luaEffect('alpha = "maybe"'), [], /a\.effect:2:1: error: "alpha" must be true or false/],
  ['\x1b[0m return {}', [], /this is not valid Lua/],
])('refusal %# writes nothing', async (source, flags, message) => {
  const { status, stderr, output } = await build(source, flags);
  expect([status, output]).toEqual([1, undefined]);
  expect(stderr).toMatch(message);
});
