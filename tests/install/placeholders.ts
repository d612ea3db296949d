import { mkdirSync, readFileSync } from 'node:fs';
import { NtExecutable, NtExecutableResource, Resource } from 'resedit';
import { writeFiles, type Contents } from '../support/files.ts';
import { run } from './checkout.ts';

/** How Electron's binary holds its fuses: a marker, a version, a count, and their defaults. */
const FUSE_WIRE = Buffer.from('dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x09101100011', 'latin1');
const PLIST = '<?xml version="1.0"?><plist version="1.0"><dict></dict></plist>';
const MAC = 'Electron.app/Contents';

/** Forge replaces the icon and the version, so both must be there. */
function emptyWindowsProgram() {
  const program = NtExecutable.createEmpty(false, false);
  const resources = NtExecutableResource.from(program);
  const version = Resource.VersionInfo.create(1033, {}, [{ lang: 1033, codepage: 1200, values: { ProductName: 'E' } }]);
  version.outputToResourceEntries(resources.entries);
  Resource.IconGroupEntry.replaceIconsForResource(resources.entries, 1, 1033, []);
  resources.outputResource(program);
  return Buffer.from(program.generate());
}

/** Zip files with the layout of Electron's and none of its code. They are enough for Forge, and start nothing. */
export async function writePlaceholders(checkout: string, folder: string) {
  const { version } = JSON.parse(readFileSync(`${checkout}/node_modules/electron/package.json`, 'utf8'));
  const layouts: Record<string, Contents> = {
    [`linux-${process.arch}`]: { electron: FUSE_WIRE, 'chrome-sandbox': '', 'resources/default_app.asar': '' },
    'win32-x64': {
      'electron.exe': Buffer.concat([emptyWindowsProgram(), FUSE_WIRE]),
      'resources/default_app.asar': '',
    },
    'darwin-x64': {
      [`${MAC}/Info.plist`]: PLIST.replace('<dict>', '<dict><key>CFBundleIconFile</key><string>electron.icns</string>'),
      [`${MAC}/MacOS/Electron`]: '',
      [`${MAC}/Resources/electron.icns`]: '',
      [`${MAC}/Frameworks/Electron Framework.framework/Electron Framework`]: FUSE_WIRE,
      [`${MAC}/Frameworks/Electron Helper.app/Contents/Info.plist`]: PLIST,
      [`${MAC}/Frameworks/Electron Helper.app/Contents/MacOS/Electron Helper`]: '',
    },
  };
  mkdirSync(folder);
  for (const [target, files] of Object.entries(layouts)) {
    writeFiles(`${folder}/${target}`, { ...files, version, LICENSE: '', 'LICENSES.chromium.html': '' });
    await run(`${folder}/${target}`, ['zip', '-qr', `../electron-v${version}-${target}.zip`, '.']);
  }
}
