import { expect, test } from 'vitest';
import { compilingOnce } from '../../core/shaders/compile-once.ts';
import { OPENGL } from '../../core/shaders/conventions.ts';

test('a shared program is compiled once, each asker learns of its includes, and a difference compiles anew', () => {
  const compile = compilingOnce();
  const asked: string[] = [];
  const stage = (text: string) => ({ source: { file: 'a.glsl', text }, language: 'glsl' as const });
  const programFor = (RED: string, body = 'gl_FragColor = shade;') =>
    compile({
      vertex: stage('void main() { gl_Position = gl_Vertex; }'),
      fragment: { ...stage(`#include "shade.h"\nvoid main() { ${body} }`), defines: { RED } },
      conventions: OPENGL,
      include: (file) => (asked.push(file), { file, text: 'const vec4 shade = vec4(RED);' }),
    }).program;
  const first = programFor('0.25');
  expect(programFor('0.25')).toBe(first);
  expect(asked).toEqual(['shade.h', 'shade.h']);
  expect(first?.fragment.text).toContain('0.25');
  expect(programFor('0.75')?.fragment.text).toContain('0.75');
  expect(programFor('0.25', 'gl_FragColor = shade.wzyx;')?.fragment.text).toContain('wzyx');
});
