import { afterAll, beforeAll, expect } from 'vitest';
import type { DeclaredUniform } from '../../core/shaders/program.ts';
import { launchChromium } from '../support/chromium.ts';

/** Runs in the page. Draws one pixel, whose UV is (0.25, 0.75), into a float target. */
function drawPixel({ vertex, fragment, uniforms = [] as DeclaredUniform[], values = {}, linkOnly = false }) {
  const gl = (window.context ??= document.createElement('canvas').getContext('webgl2'));
  gl.getExtension('EXT_color_buffer_float');
  const program = gl.createProgram();
  const logs = [vertex, fragment].map(({ text }, index) => {
    const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error([...logs, gl.getProgramInfoLog(program), vertex.text, fragment.text].join('\n'));
  if (linkOnly) return [];
  gl.useProgram(program);

  const thrice = (value) => [...value, ...value, ...value];
  const attributes = {
    position: [-1, -1, 0, 3, -1, 0, -1, 3, 0],
    normal: thrice([0, 0, 1]),
    tangent: thrice([1, 0, 0, -1]),
    color: thrice([0.1, 0.2, 0.3]),
    uv: thrice([0.25, 0.75]),
    uv1: thrice([5, 6]),
  };
  gl.bindVertexArray(gl.createVertexArray());
  for (const [name, numbers] of Object.entries(attributes)) {
    const location = gl.getAttribLocation(program, name);
    if (location < 0) continue;
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, numbers.length / 3, gl.FLOAT, false, 0, 0);
  }

  // Textures are 2 texels a side. A texel holds its x, its y, its slice or face, and 1.
  const slice = (z) => [0, 0, z, 1, 1, 0, z, 1, 0, 1, z, 1, 1, 1, z, 1];
  function bindTexture(type) {
    const target = { sampler2D: gl.TEXTURE_2D, sampler3D: gl.TEXTURE_3D, samplerCube: gl.TEXTURE_CUBE_MAP }[type];
    const fill = (face, z) =>
      gl.texImage2D(face, 0, gl.RGBA32F, 2, 2, 0, gl.RGBA, gl.FLOAT, new Float32Array(slice(z)));
    gl.bindTexture(target, gl.createTexture());
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(target, filter, gl.NEAREST);
    if (type === 'sampler2D') fill(target, 0);
    else if (type === 'samplerCube')
      for (let face = 0; face < 6; face++) fill(gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, face);
    else gl.texImage3D(target, 0, gl.RGBA32F, 2, 2, 2, 0, gl.RGBA, gl.FLOAT, new Float32Array([0, 1].flatMap(slice)));
  }
  uniforms.forEach(({ name, sourceName, type, rows, columns, listsRows, initial }, unit) => {
    const location = gl.getUniformLocation(program, name);
    const numbers = values[sourceName] ?? initial;
    if (type.startsWith('sampler')) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      bindTexture(type);
      gl.uniform1i(location, unit);
    } else if (numbers && rows === 1)
      gl[`uniform${columns}${{ float: 'f', uint: 'ui' }[type] ?? 'i'}v`](location, numbers);
    else if (numbers) {
      const shape = rows === columns ? rows : listsRows ? `${rows}x${columns}` : `${columns}x${rows}`;
      gl[`uniformMatrix${shape}fv`](location, !listsRows, numbers);
    }
  });

  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, 1, 1);
  gl.framebufferRenderbuffer(
    gl.FRAMEBUFFER,
    gl.COLOR_ATTACHMENT0,
    gl.RENDERBUFFER,
    gl.getParameter(gl.RENDERBUFFER_BINDING),
  );
  gl.viewport(0, 0, 1, 1);
  gl.clearBufferfv(gl.COLOR, 0, [-9, -9, -9, -9]);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixel = new Float32Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, pixel);
  if (gl.getError()) throw new Error('WebGL2 refused to draw');
  return [...pixel];
}

export const NOT_DRAWN = [-9, -9, -9, -9];

/** One page for a whole test file. `values` are by source name, with matrices row by row. */
export function useGpu() {
  let browser;
  let page;
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage();
  });
  afterAll(() => browser.close());
  return {
    draw: (program, values) => page.evaluate(drawPixel, { ...program, values }),
    link: (program) => page.evaluate(drawPixel, { ...program, linkOnly: true }),
  };
}

export function near(numbers) {
  return numbers.map((number) => expect.closeTo(number, 2.7 - Math.log10(Math.max(1, Math.abs(number)))));
}
