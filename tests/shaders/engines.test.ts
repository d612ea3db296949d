import { expect, test } from 'vitest';
import { ENGINE_CASES, shadersFor } from './engine-cases.ts';
import { near, useGpu } from './gpu.ts';
import { glslPixel, hlslPixel, programOf } from './sources.ts';

const gpu = useGpu();

test.each(ENGINE_CASES)('%s gives the answer on paper', async (_name, globals, body, expected) => {
  expect(await gpu.draw(programOf({ fragment: hlslPixel(globals, body) }))).toEqual(near(expected));
});

test("Godot's shader, without its hints, is GLSL that gives the answer on paper from its defaults", async () => {
  const { godot } = shadersFor(true);
  const globals = godot
    .replace(
      'shader_type spatial;',
      'vec2 UV = vec2(0.75), UV2 = vec2(0.75, 0.25); vec4 COLOR = vec4(1.0, 1.0, 0.5, 1.0); vec3 ALBEDO, NORMAL_MAP; float ROUGHNESS, METALLIC;',
    )
    .replace(/^(uniform \w+ \w+) : [^=;]+/gm, '$1');
  // Each test texture is yellow at UV, and red at UV2. So this is the primary over yellow.
  const fragment = glslPixel(globals, 'fragment(); o = vec4(ALBEDO, ROUGHNESS);');
  expect(await gpu.draw(programOf({ fragment }))).toEqual(near([1, 0.2, 0, 1]));
});
