import { readFileSync, symlinkSync } from 'node:fs';
import { Mesh, PerspectiveCamera, type RawShaderMaterial, type Vector4 } from 'three';
import { expect, test } from 'vitest';
import { readEffects } from '../../core/effects/dialects.ts';
import type { Tuning } from '../../core/effects/tuning.ts';
import { writeEffects } from '../../pipeline/export/export-effects.ts';
import { REPOSITORY } from '../support/cli.ts';
import { memoryFiles, tempFolder } from '../support/files.ts';

const FX = `float4 red = { 1, 0, 0, 1 }, green = { 0, 1, 0, 1 }, blue = { 0, 0, 1, 1 };
  float4 r() : COLOR { return red; } float4 g() : COLOR { return green; } float4 b() : COLOR { return blue; }
  technique plain { pass p0 { PixelShader = compile ps_2_0 r(); } }
  technique rich {
    pass p0 { PixelShader = compile ps_2_0 r(); }
    pass p1 { PixelShader = compile ps_2_0 g(); }
    pass p2 { PixelShader = compile ps_2_0 b(); }
  }`;

const TUNING: Tuning = {
  position: [7, 7, 7],
  technique: 'rich',
  passesOff: ['p0'],
  values: {
    red: [0.5, 0.25, 0, 0.75],
    green: { wave: 'saw', period: 4, from: [0, 0, 0, 0], to: [4, 8, 12, 16] },
    blue: {
      keys: [
        { time: 0, value: [0, 0, 0] },
        { time: 2, value: [2, 2, 6] },
      ],
    },
  },
};

async function exportedModule(tuning?: Tuning) {
  const { effects } = await readEffects({ file: '/a.fx', files: memoryFiles({ '/a.fx': FX }), choices: {} });
  const folder = tempFolder({ 'package.json': '{"type":"module"}' });
  symlinkSync(`${REPOSITORY}/node_modules`, `${folder}/node_modules`);
  const path = (await writeEffects(effects, folder, { tuning })).at(-1)!;
  const module = (await import(path)) as { createMaterials: (inputs?: object) => RawShaderMaterial[] };
  return { ...module, text: readFileSync(path, 'utf8') };
}

/** The colour that each pass would draw now. */
function coloursOf(materials: RawShaderMaterial[]) {
  const renderer = { getCurrentViewport: (viewport: Vector4) => viewport };
  const mesh = new Mesh();
  return materials.map((material) => {
    Reflect.apply(material.onBeforeRender, material, [renderer, null, new PerspectiveCamera(), mesh.geometry, mesh]);
    return Object.entries(material.uniforms).find(([name]) => /red|green|blue/.test(name))?.[1].value as number[];
  });
}

test('a module starts with the technique, passes and values that were on show', async () => {
  const { createMaterials, text } = await exportedModule(TUNING);
  expect(coloursOf(createMaterials({ time: 1 }))).toEqual([
    [1, 2, 3, 4],
    [1, 1, 3, 1],
  ]);
  expect(text).not.toContain('"position": [');
  expect(coloursOf((await exportedModule()).createMaterials())).toEqual([[1, 0, 0, 1]]);
});

test("a host's inputs overrule the tuning, at every draw and number by number", async () => {
  const { createMaterials } = await exportedModule(TUNING);
  const inputs = { technique: 'plain', values: {} };
  const materials = createMaterials(inputs);
  expect(coloursOf(materials)).toEqual([[0.5, 0.25, 0, 0.75]]);
  inputs.values = { red: [9, 8, 7] };
  expect(coloursOf(materials)).toEqual([[9, 8, 7, 0.75]]);
  expect(createMaterials({ passesOff: [] })).toHaveLength(3);
});
