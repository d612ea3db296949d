// Runs Forge on Linux with a placeholder for Electron. That checks the config and what is packed, not that it starts.
import { FuseState, FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import config from '../../forge.config.ts';
import { FILE_TYPES } from '../../main/electron/file-types.ts';
import { dataPath } from '../../pipeline/files/places.ts';
import { tempFolder } from '../support/files.ts';
import { copyCheckout, LEFTOVERS, run, useFolder } from './checkout.ts';
import { writePlaceholders } from './placeholders.ts';

const top = useFolder();
const [checkout, deb, app] = ['checkout', 'deb', 'app'].map((name) => `${top}/${name}`);
const installed = `${deb}/usr/lib/drydock-desktop`;
const archive = `${installed}/resources/app.asar`;
const env = { ELECTRON_ZIP_DIR: `${top}/zips` };

const tool = (name: string) => `${checkout}/node_modules/.bin/${name}`;
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => statSync(`${folder}/${path}`).isFile());

/** The build is already there, so its scripts get a shell that does nothing. */
async function packageFor(platform: string, extra: NodeJS.ProcessEnv = {}) {
  const command = [tool('electron-forge'), 'package', '--platform', platform, '--arch', 'x64'];
  await run(checkout, command, { ...env, ...extra, npm_config_script_shell: 'true' });
  return `${checkout}/out/Drydock-${platform}-x64`;
}

beforeAll(async () => {
  await copyCheckout(checkout);
  await run(checkout, ['npm', 'ci', '--engine-strict', '--strict-allow-scripts']);
  await writePlaceholders(checkout, env.ELECTRON_ZIP_DIR);
  await run(checkout, ['npm', 'run', 'make'], env);
  const made = filesIn(`${checkout}/out/make`).find((path) => path.endsWith('.deb'))!;
  await run(`${checkout}/out/make`, ['dpkg-deb', '--raw-extract', made, deb]);
  await run(top, [tool('asar'), 'extract', archive, app]);
});

test('makes a deb and a zip file', () => {
  expect(filesIn(`${checkout}/out/make`).sort()).toEqual([
    expect.stringMatching(/\/drydock-desktop_.*\.deb$/),
    expect.stringMatching(/\/Drydock-linux-.*\.zip$/),
  ]);
  expect(readdirSync(`${deb}/usr/bin`)).toEqual(['drydock-desktop']);
  expect(statSync(`${installed}/chrome-sandbox`).mode & 0o7777).toBe(0o4755);
});

test('the archive holds the app, and nothing else', () => {
  const files = filesIn(app);
  expect(readdirSync(app).sort()).toEqual(['LICENSE', 'assets', 'dist', 'node_modules', 'package.json']);
  expect(files).toEqual(expect.arrayContaining(['dist/electron.js', 'dist/preload.cjs', 'dist/page/index.html']));
  expect(files).toContain('assets/models/slot-machine/slot-machine.obj');
  const isNeedless = /^node_modules\/(\.|electron|vite|three|webgpu|playwright|@img\/sharp-libvips)/;
  expect(files.filter((path) => path in LEFTOVERS || isNeedless.test(path))).toEqual([]);
});

test('native code and the samples lie outside the archive', () => {
  const needed = filesIn(app).filter((path) => /^assets\/|\.(node|so)\b/.test(path));
  expect(needed).toContainEqual(expect.stringMatching(/\.node$/));
  expect(filesIn(`${archive}.unpacked`)).toEqual(expect.arrayContaining(needed));
});

test('the fuses are set', async () => {
  expect(await getCurrentFuseWire(`${installed}/drydock`)).toMatchObject({
    [FuseV1Options.RunAsNode]: FuseState.DISABLE,
    [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: FuseState.DISABLE,
    [FuseV1Options.EnableNodeCliInspectArguments]: FuseState.DISABLE,
    [FuseV1Options.GrantFileProtocolExtraPrivileges]: FuseState.DISABLE,
    [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: FuseState.ENABLE,
    [FuseV1Options.OnlyLoadAppFromAsar]: FuseState.ENABLE,
  });
});

test("the deb's scripts register each type that its desktop entry opens, and remove them again", async () => {
  const entry = `${deb}/usr/share/applications/${JSON.parse(readFileSync(`${app}/package.json`, 'utf8')).desktopName}`;
  await run(top, ['desktop-file-validate', entry]);
  expect(existsSync(`${deb}/usr/share/pixmaps/drydock-desktop.png`)).toBe(true);

  // As dpkg runs them, but on a system that lies in a folder. xdg-mime cannot take a space in its path.
  const data = tempFolder({ 'mime/packages/.keep': '' });
  const runScript = (name: string, action: string) => {
    const script = readFileSync(`${deb}/DEBIAN/${name}`, 'utf8').replace(' /usr/lib/', ' usr/lib/');
    return run(deb, ['sh', '-c', script, name, action], { XDG_DATA_DIRS: data });
  };
  await runScript('postinst', 'configure');
  const opened = /^MimeType=(.*)/m.exec(readFileSync(entry, 'utf8'))![1].split(';');
  const globs = readFileSync(`${data}/mime/globs`, 'utf8').split('\n');
  for (const { extension, mimeType } of FILE_TYPES) {
    expect(globs).toContain(`${mimeType}:*.${extension}`);
    expect(opened).toContain(mimeType);
  }
  await runScript('prerm', 'remove');
  expect(readFileSync(`${data}/mime/globs`, 'utf8')).not.toContain('*.ase');
});

test("the packed code passes the self-test beside the system's GLib, which Electron loads", async () => {
  const drydock = (line: string) =>
    run(app, ['node', 'dist/cli.js', ...line.split(' ')], { LD_PRELOAD: 'libgobject-2.0.so.0' });
  expect(await drydock('--self-test --browser')).toContain('passed');
  await drydock('convert shape:teapot -o ../teapot.glb --ao --size 64 --rays 16');
  expect(existsSync(`${top}/teapot.glb`)).toBe(true);
});

test('the macOS app has the icon, the file types and the checksum of its archive, and is signed last', async () => {
  const signer = tempFolder({ codesign: '#!/bin/sh\necho "$@" > "$0.flags"\ncp -R "$5" "$0.app"\n' });
  chmodSync(`${signer}/codesign`, 0o755);
  const bundle = `${await packageFor('darwin', { PATH: `${signer}:${process.env.PATH}` })}/Drydock.app`;
  expect(readFileSync(`${signer}/codesign.flags`, 'utf8')).toBe(`--sign - --force --deep ${bundle}\n`);
  expect(await run(top, ['diff', '--recursive', `${signer}/codesign.app`, bundle])).toBe('');

  const contents = `${bundle}/Contents`;
  const plist = readFileSync(`${contents}/Info.plist`, 'utf8').replace(/\s+/g, '');
  for (const { extension } of FILE_TYPES)
    expect(plist).toContain(`<key>CFBundleTypeExtensions</key><array><string>${extension}</string>`);
  expect(plist).toContain('<key>ElectronAsarIntegrity</key>');
  const icon = readFileSync(`${contents}/Resources/electron.icns`);
  expect(icon.equals(readFileSync(`${checkout}/assets/desktop/icon.icns`))).toBe(true);
});

test('the Windows program has the icon and the checksum of its archive', async () => {
  const program = readFileSync(`${await packageFor('win32')}/drydock.exe`);
  const lastPicture = readFileSync(`${checkout}/assets/desktop/icon.ico`).subarray(-1000);
  expect([program.includes(lastPicture), program.includes('app.asar","alg":"SHA256"')]).toEqual([true, true]);
});

test("the folder that Setup.exe empties is not the one with the user's data, which is where 0.2.1 kept it", async () => {
  const squirrel = config.makers.find(({ name }) => name === 'squirrel');
  await squirrel.prepareConfig('x64');
  const local = tempFolder({ 'drydock/Data/recent.json': '["ship.ase"]' });
  // Windows ignores the case.
  rmSync(`${local}/${squirrel.config.name.toLowerCase()}`, { recursive: true, force: true });

  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  vi.stubEnv('LOCALAPPDATA', local).stubEnv('DRYDOCK_DATA', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  const path = dataPath('recent.json');
  platform.mockRestore();
  expect(readFileSync(path, 'utf8')).toBe('["ship.ase"]');
});

test("npm has run the script that gives the Windows installer's maker its 7-Zip", () => {
  expect(readdirSync(`${checkout}/node_modules/electron-winstaller/vendor`)).toContain('7z.exe');
});
