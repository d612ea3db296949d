import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startHeadlessViewer, type HeadlessViewer } from '../../main/browser/headless-viewer.ts';
import { effectOverrides } from '../../main/cli/effect-flags.ts';
import { tempFolder } from '../support/files.ts';
import { BACKGROUND, expectColour, readPicture, solidPng } from '../support/pictures.ts';
import { useWindow } from '../support/window.ts';

let viewer: HeadlessViewer;
beforeAll(async () => void (viewer = await startHeadlessViewer()));
afterAll(() => viewer.close());
const openWindow = useWindow();

async function draw(text: string, { name = 'a.fx', set = {}, settings = {}, side = 32, model = 'shape:sphere' } = {}) {
  const flags = { settings, ...effectOverrides({ effect: `${tempFolder({ [name]: text })}/${name}`, set }, {}) };
  const { images = [], diagnostics } = await viewer.draw(model, flags, { width: side, height: side });
  return { ...readPicture(images[0]), said: diagnostics.map(({ message }) => message).join('\n') };
}

const onModel = (declarations: string, colour: string) => `${declarations} float4x4 wvp : WorldViewProjection;
  float4 vs(float4 p : POSITION) : POSITION { return mul(p, wvp); }
  float4 ps() : COLOR { ${colour}; }`;
const filter = (declarations: string, body: string) => `sampler scene; ${declarations}
  float4 ps(float2 uv : TEXCOORD0) : COLOR { ${body}; }
  technique t { pass { PixelShader = compile ps_2_0 ps(); } }`;
const FADED = onModel(
  'float fade, dissolve, gain;',
  'return float4(0.8 * gain * (1 - fade), 0.4 * (1 - fade), 0, 1) * (2 - 2 * dissolve)',
);

test('only the causes of a black picture are guessed, whatever the camera, the time and the size', async () => {
  const picture = await draw(FADED);
  expect(picture.at()).toEqual([102, 51, 0]);
  expect(picture.said).toMatch(/draws only black.*guessed fade=0.5 and dissolve=0.5$/);
  expect((await draw(FADED, { settings: { camera: 'top', ortho: true, time: 7 }, side: 50 })).said).toBe(picture.said);
  const tuned = await draw(FADED, { set: { gain: [1] } });
  expect([tuned.at(), tuned.said]).toEqual([[0, 0, 0], '']);
});

test('a blur gets weights that add up to 1, and offsets', async () => {
  const blur = filter(
    'float2 a[7]; float b[7];',
    'float4 sum = 0; for (int i = 0; i < 7; i++) sum += tex2D(scene, uv + a[i]) * b[i]; return sum',
  );
  const [sharp, blurred] = [
    await draw(filter('', 'return tex2D(scene, uv)'), { side: 128 }),
    await draw(blur, { side: 128 }),
  ];
  expect([sharp.said, blurred.said]).toEqual([
    expect.stringMatching(/it is meant to copy the scene/),
    expect.stringMatching(/guessed a and b$/),
  ]);
  expect(blurred.at(0, 0)).toEqual(BACKGROUND);
  const steepest = ({ pixel }: typeof sharp) =>
    Math.max(...Array.from({ length: 127 }, (_, x) => Math.abs(pixel(x + 1, 64)[0] - pixel(x, 64)[0])));
  expect(steepest(blurred)).toBeLessThan(0.7 * steepest(sharp));
});

test('a ring on the screen gets a radius in pixels, whatever the size of the model', async () => {
  const ring = 'return float4(1, 0, 0, 1) * (abs(length(uv * screenSize) - radius) < 0.1 * radius)';
  const { pixel, said } = await draw(filter('float2 screenSize; float radius;', ring), {
    side: 64,
    model: 'shape:teapot',
  });
  expect(said).toMatch(/guessed radius=40$/);
  expect([pixel(28, 28), pixel(5, 5)]).toEqual([
    [255, 0, 0],
    [0, 0, 0],
  ]);
});

test('a texture gets another stand-in, and an AGAL lane another number', async () => {
  const masked = await draw(onModel('sampler mask;', 'return float4(0, 1 - tex2D(mask, 0.3).r, 0, 1)'));
  expect([masked.at()[1] > 150, masked.said]).toEqual([true, expect.stringMatching(/guessed mask$/)]);
  const hidden = await draw(onModel('sampler depthMap;', 'clip(tex2D(depthMap, 0).r - 3); return 1'));
  expect([hidden.at(), hidden.said]).toEqual([[255, 255, 255], expect.stringMatching(/guessed depthMap$/)]);
  const agal = '// fc0.x: 0.8\nm44 op, va0, vc0\nmov ft0, fc0.x\nmul ft1, ft0, fc1.x\nsub oc, ft1, ft0';
  expect((await draw(agal, { name: 'a.agal' })).said).toMatch(/guessed fc1=[^ ]*$/);
});

test('a chosen image takes the place of the scene in a sampler', async () => {
  const folder = tempFolder({ 'a.fx': filter('', 'return tex2D(scene, uv)'), 'a.png': solidPng(10, 20, 30) });
  const flags = effectOverrides({ effect: `${folder}/a.fx` }, { scene: `${folder}/a.png` });
  const { images = [] } = await viewer.draw('shape:cube', flags, { width: 8, height: 8 });
  expect(readPicture(images[0]).at()).toEqual([10, 20, 30]);
});

test("a file's own value stays and is named, and so is what no guess replaces", async () => {
  const dimmed = await draw(onModel('float brightness = 0;', 'return brightness'));
  expect([dimmed.at(), dimmed.said]).toEqual([[0, 0, 0], expect.stringMatching(/values in its file: try brightness=/)]);
  const locked = await draw(onModel('float key;', 'if (key != 77) discard; return 1'));
  expect(locked.said).toMatch(/draws nothing, and no guess helps: it needs its game's values for key/);
});

test('an effect that shows at another time is left alone', async () => {
  const picture = await draw(onModel('float t : time; float bias;', 'return sin(t) + bias'));
  expect([picture.at(), picture.said]).toEqual([[0, 0, 0], expect.stringMatching(/shows with --time 1.3$/)]);
});

test('a guess that shows only later says when', async () => {
  const { said } = await draw(onModel('float t : time; float fade;', 'return t * (1 - fade)'));
  expect(said).toMatch(/guessed fade=0.5; it then shows with --time 1.3$/);
});

test('an effect for the edge of a sprite gets the model cut out, in a key colour if it looks for one', async () => {
  const glow = await draw(filter('', 'return float4(0.5, 0, 0, 0.5) * (1 - tex2D(scene, uv).a)'));
  const plain = await draw(filter('', 'return tex2D(scene, uv)'));
  expect([glow.at(), glow.said]).toEqual([plain.at(), expect.stringMatching(/guessed asSprite=1$/)]);
  expectColour(glow.at(0, 0), [160, 32, 32]);
  const keyed = await draw(filter('', 'float4 c = tex2D(scene, uv); return c.g == 1 && c.r == 0 ? c.grga : c'));
  expect([keyed.at(), keyed.said]).toEqual([[255, 0, 255], expect.stringMatching(/spriteKey=0,1,0$/)]);
  const idle = await draw(filter('', 'float4 c = tex2D(scene, uv); return c.g == 7 ? 0 : c'));
  expect([idle.at(), idle.said]).toEqual([plain.at(), expect.stringMatching(/meant to copy the scene/)]);
});

test('a pass that paints over the others is left out, and a sky is seen from within', async () => {
  const passes =
    await draw(`sampler scene; float4 red(float2 uv : TEXCOORD0) : COLOR { return tex2D(scene, uv) * float4(1, 0, 0, 1); }
    float4 blank() : COLOR { return float4(0, 0, 0, 1); }
    technique t { pass { PixelShader = compile ps_2_0 red(); } pass { PixelShader = compile ps_2_0 blank(); } }`);
  expect([passes.at(0, 0), passes.said]).toEqual([[64, 0, 0], expect.stringMatching(/guessed lastPass=1$/)]);
  const sky = await draw(`float4x4 View, Projection;
    float4 vs(float4 p : POSITION) : POSITION { return mul(float4(mul(p.xyz, (float3x3)View), 1), Projection).xyww * float4(1, 1, 0.5, 1); }
    float4 ps(float2 at : VPOS) : COLOR { return float4(0, 0, at.x < 8 ? 0.5 : 1, 1); }`);
  expect([sky.at(), sky.said]).toEqual([[0, 0, 255], expect.stringMatching(/guessed bothSides=1$/)]);
});

test('a screen in pixels and an instance matrix need no guess', async () => {
  const pixels = await draw(`float2 ViewportSize; float3 corners[4];
    void vs(inout float4 position : POSITION, out float2 at : TEXCOORD0) {
      position.xy /= ViewportSize; at = position.xy * corners[1].x; position.xy = position.xy * float2(2, -2) + float2(-1, 1); }
    float4 ps(float2 at : TEXCOORD0) : COLOR { return float4(step(0.5, at), 1, 1); }`);
  expect([pixels.at(0.9, 0.1), pixels.at(0.1, 0.9), pixels.said]).toEqual([[255, 0, 255], [0, 255, 255], '']);
  const instanced = await draw(
    onModel('', 'return 1')
      .replace('POSITION)', 'POSITION, float4x4 m : BLENDWEIGHT)')
      .replace('mul(p,', 'mul(mul(p, m),'),
  );
  expect([instanced.at(), instanced.said]).toEqual([[255, 255, 255], '']);
});

test("a light's volume reads the scene's depth and normals, and finds the surface from them", async () => {
  const light = await draw(`float4x4 WorldViewProjection, InvertViewProjection; sampler depthMap, normalMap;
    float4 vs(float4 p : POSITION, out float4 clip : TEXCOORD0) : POSITION { clip = mul(p, WorldViewProjection); return clip; }
    float4 ps(float4 clip : TEXCOORD0) : COLOR {
      float2 xy = clip.xy / clip.w, uv = xy * float2(0.5, -0.5) + 0.5;
      float4 p = mul(float4(xy, tex2D(depthMap, uv).r, 1), InvertViewProjection);
      return float4(0, dot(normalize(p.xyz / p.w), 2 * tex2D(normalMap, uv).xyz - 1), 0, 1); }`);
  expectColour(light.at(), [0, 255, 0], 4);
  expect(light.said).toBe('');
});

test("the warning suggests a distance that suits the model, and names the file's other techniques", async () => {
  const depth = onModel('float FarPlane = 10000;', 'return 2 / FarPlane');
  const pass = 'pass { VertexShader = compile vs_2_0 vs(); PixelShader = compile ps_2_0 ps(); }';
  const { said } = await draw(`${depth} technique Clear { ${pass} } technique b { ${pass} }`);
  expect(said).toMatch(/try FarPlane=[\d.]+; or choose another technique \(Clear\)$/);
});

test("a depth that is divided by a game's far plane gets a larger world, and the file's value stays", async () => {
  const depth = await draw(`float4x4 World, View, Projection; float FarPlane = 20000;
    float4 vs(float4 p : POSITION, out float2 d : TEXCOORD0) : POSITION {
      float4 world = mul(p, World); d = float2(-mul(world, View).z, length(world.xyz) / length(p.xyz));
      return mul(mul(world, View), Projection); }
    float4 ps(float2 d : TEXCOORD0) : COLOR { return float4(d / FarPlane, 0, 1); }`);
  expect(depth.said).toMatch(/guessed worldScale=\d+$/);
  expectColour(depth.at().with(0, 0), [0, (255 * Number(depth.said.split('=')[1])) / 20000, 0]);
  expect([depth.at()[0] > 40, depth.at(0, 0)]).toEqual([true, BACKGROUND]);
});

test("a sprite's corners get colours only if nothing else helps, and a plain fill is reported", async () => {
  const tinted = (declarations: string, factor: string) =>
    draw(
      filter(declarations, `return tex2D(scene, uv) * tint * ${factor}`).replace('ps(', 'ps(float4 tint : COLOR0, '),
    );
  const plain = await tinted('', '1');
  expect(plain.said).toMatch(/guessed cornerColours=1$/);
  expectColour(plain.at(0, 0), [64, 19, 19], 3);
  expect((await tinted('float gain;', 'gain')).said).toMatch(/guessed gain=[\d.]+$/);
  expect((await tinted('float key;', '(key != 77)')).said).toMatch(/cornerColours=1; it may also need .* for key$/);
  expect((await draw(filter('', 'return 1'))).said).toMatch(/no trace of the scene, and has no unset parameter/);
});

test('a model that unset colours leave plain white gets its shading, or a word', async () => {
  const lit = (declarations: string, colour: string) =>
    draw(`${declarations} float4x4 WorldViewProjection;
      float4 vs(float4 p : POSITION, inout float3 n : NORMAL) : POSITION { return mul(p, WorldViewProjection); }
      float4 ps(float3 n : NORMAL) : COLOR { return float4(${colour}, 1); }`);
  const toon = await lit('float3 colourA, colourB;', 'n.y > 0.5 ? colourA : colourB');
  expect(toon.said).toMatch(/only plain white.*guessed colour[AB]=[^ ]*$/);
  expect(toon.at(0.5, 0.3)).not.toEqual(toon.at(0.5, 0.7));
  expect((await lit('float key;', 'key == 77 ? n : 1')).said).toMatch(/plain white.*needs its game's values for key/);
  expect((await lit('', '1 + abs(n)')).said).toBe('');
});

test("a particle's own data can be set, and is guessed", async () => {
  const particle = onModel('', 'return float4(0, data.z * (1 - data.x), 0, 1)')
    .replace('POSITION)', 'POSITION, inout float3 data : TEXCOORD1)')
    .replace('ps()', 'ps(float3 data : TEXCOORD1)');
  expect((await draw(particle)).said).toMatch(/guessed vertex\.data=/);
  expect((await draw(particle, { set: { 'vertex.data': [0.5, 0, 0.8] } })).at()).toEqual([0, 102, 0]);
});

test('the window marks its guesses, exports them, and keeps the others when one is changed', async () => {
  const { page, folder, shows, press, drop } = await openWindow('shape:cube --effect a.fx', {
    'a.fx': FADED.replace('float fade', 'sampler skin; float fade').replace('0, 1)', '0, tex2D(skin, 0).a)'),
  });
  await shows(102, 51, 0);
  const marks = page.locator('.parameter', { hasText: 'guessed' }).locator('label');
  await expect.poll(() => marks.allInnerTexts()).toEqual(['fade', 'dissolve']);
  await press('Export the effect');
  await page.getByText(/^Exported a\.js/).waitFor();
  expect(readFileSync(`${folder}/export/a.js`, 'utf8')).toMatch(/"values": {\s*"fade": \[\s*0.5\s*],\s*"dissolve"/);

  await page.getByLabel('fade', { exact: true }).fill('0');
  await shows(204, 102, 0);
  await expect.poll(() => marks.count()).toBe(0);
  await press('Undo');
  await expect.poll(() => marks.count()).toBe(2);
  await drop('[data-texture=skin]', { 'skin.png': solidPng(1, 2, 3) });
  await expect.poll(() => marks.count()).toBe(0);
  await shows(102, 51, 0);
});
