import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { onTestFinished } from 'vitest';

const TYPES: Record<string, string> = { '': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };

/** A page with no bundler, served from a project that has `three` and `drydock` installed. `said` is its console. */
export async function openPlainPage(browser: Browser, project: string) {
  const { exports } = JSON.parse(readFileSync(`${project}/node_modules/drydock/package.json`, 'utf8'));
  const imports = {
    three: '/node_modules/three/build/three.module.js',
    'three/addons/': '/node_modules/three/examples/jsm/',
    drydock: join('/node_modules/drydock', exports['.'].default),
    'drydock/three': join('/node_modules/drydock', exports['./three'].default),
  };
  const html = `<link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script><body>`;
  const server = createServer(({ url }, response) => {
    const path = join(project, decodeURIComponent(url!));
    response.writeHead(existsSync(path) ? 200 : 404, { 'content-type': TYPES[extname(url!)] ?? 'text/plain' });
    response.end(url === '/' ? html : existsSync(path) ? readFileSync(path) : '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const page = await browser.newPage();
  onTestFinished(() => page.close().finally(() => server.close()));

  const said: string[] = [];
  page.on('pageerror', ({ message }) => said.push(message));
  page.on('console', (line) => line.text().includes('GPU stall') || said.push(line.text()));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  return { page, said };
}

/** A module that draws a `.bin` from the front, filling 64 x 64 pixels, where a matt white would be white. */
export const DRAW = `
  import * as THREE from 'three';
  import { BinLoader, setLivery } from 'drydock/three';
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(64, 64);
  renderer.setClearColor('#404040');
  export async function draw(url, { paint = {}, sun } = {}) {
    const { scene: model, diagnostics } = await new BinLoader().loadAsync(url);
    setLivery(model, paint);
    const light = sun ? new THREE.DirectionalLight('white', Math.PI) : new THREE.AmbientLight('white', Math.PI);
    if (sun) light.position.fromArray(sun);
    const { min, max } = new THREE.Box3().setFromObject(model);
    renderer.render(new THREE.Scene().add(model, light), new THREE.OrthographicCamera(min.x, max.x, max.y, min.y, -max.z - 1, 1 - min.z));
    return { png: renderer.domElement.toDataURL().split(',')[1], diagnostics };
  }`;

export interface Drawn {
  png: string;
  diagnostics: object[];
}
