import { execFileSync, execSync } from 'node:child_process';
import { posix } from 'node:path';
import { MakerDeb } from '@electron-forge/maker-deb';
import { MakerDMG } from '@electron-forge/maker-dmg';
import { MakerSquirrel } from '@electron-forge/maker-squirrel';
import { MakerZIP } from '@electron-forge/maker-zip';
import { FusesPlugin } from '@electron-forge/plugin-fuses';
import type { ForgeConfig } from '@electron-forge/shared-types';
import { FuseV1Options, FuseVersion } from '@electron/fuses';
import { FILE_TYPES } from './main/electron/file-types.ts';
import { INSTALLER_ID } from './main/electron/windows-installer.ts';
import manifest from './package.json' with { type: 'json' };

const DESKTOP = 'assets/desktop';
/** Each system makes its own packages, since npm installs native code for that system only. */
const isLinux = process.platform === 'linux';

/** What the npm package holds, and `node_modules`, which Forge prunes to the runtime dependencies. */
const PACKED = ['package.json', 'LICENSE', 'node_modules', ...manifest.files.filter((entry) => !entry.startsWith('!'))];
const LEFT_OUT = [
  ...manifest.files.filter((entry) => entry.startsWith('!')).map((entry) => entry.slice(1)),
  'node_modules/.*',
  // Dawn cannot run in Electron.
  'node_modules/{webgpu,@webgpu}/*',
  // Linux takes the WebAssembly build of sharp, for the reason in load-sharp.ts, and the others never do.
  isLinux ? 'node_modules/@img/sharp-libvips-*/*' : 'node_modules/@img/sharp-wasm32/*',
];

/** Forge asks about each folder too, and starts each path with a slash. */
function isPacked(path: string): boolean {
  const isOnTheWay = (entry: string): boolean => `/${entry}/`.startsWith(`${path}/`) || path.startsWith(`/${entry}/`);
  return PACKED.some(isOnTheWay) && !LEFT_OUT.some((pattern) => posix.matchesGlob(path, `/${pattern}`));
}

/** Packaging breaks Electron's own signature, and macOS calls a downloaded app with a broken one damaged. */
function signAdHoc(folder: string): void {
  execFileSync('codesign', ['--sign', '-', '--force', '--deep', `${folder}/${manifest.productName}.app`]);
}

// There is no Vite plugin: the app gets the very files that the tests ran in Chromium.
const config: ForgeConfig = {
  packagerConfig: {
    executableName: isLinux ? manifest.name : manifest.productName,
    icon: `${DESKTOP}/icon`,
    appBundleId: 'org.drydock.app',
    appCategoryType: 'public.app-category.graphics-design',
    extendInfo: {
      CFBundleDocumentTypes: FILE_TYPES.map(({ extension, description }) => ({
        CFBundleTypeName: description,
        CFBundleTypeExtensions: [extension],
        CFBundleTypeRole: 'Viewer',
        LSHandlerRank: 'Alternate',
      })),
    },
    extraResource: isLinux ? [`${DESKTOP}/drydock-models.xml`] : [],
    ignore: (path) => !isPacked(path),
    // Native code cannot load from the archive, and nothing in it can be watched.
    asar: { unpackDir: '{node_modules/@img,assets}' },
    // A folder with a copy of Electron's zip file, for a machine that cannot download it.
    electronZipDir: process.env.ELECTRON_ZIP_DIR,
  },
  rebuildConfig: { onlyModules: [] },
  hooks: {
    generateAssets: async () => void execSync('npm run build', { stdio: 'inherit' }),
    postPackage: async ({ packagerConfig }, { platform, outputPaths }) => {
      if (platform === 'darwin' && !packagerConfig.osxSign) outputPaths.forEach(signAdHoc);
    },
  },
  plugins: [
    new FusesPlugin({
      version: FuseVersion.V1,
      [FuseV1Options.RunAsNode]: false,
      [FuseV1Options.EnableNodeOptionsEnvironmentVariable]: false,
      [FuseV1Options.EnableNodeCliInspectArguments]: false,
      [FuseV1Options.GrantFileProtocolExtraPrivileges]: false,
      [FuseV1Options.EnableEmbeddedAsarIntegrityValidation]: true,
      [FuseV1Options.OnlyLoadAppFromAsar]: true,
    }),
  ],
  makers: [
    new MakerZIP({}),
    new MakerDMG({ icon: `${DESKTOP}/icon.icns` }),
    new MakerSquirrel({ name: INSTALLER_ID, setupIcon: `${DESKTOP}/icon.ico` }),
    new MakerDeb({
      options: {
        // Its link in /usr/bin must not hide the `drydock` command.
        name: posix.basename(manifest.desktopName, '.desktop'),
        genericName: 'Model viewer',
        section: 'graphics',
        categories: ['Graphics'],
        icon: `${DESKTOP}/icon.png`,
        mimeType: FILE_TYPES.map(({ mimeType }) => mimeType),
        depends: ['shared-mime-info'],
        scripts: { postinst: `${DESKTOP}/postinst`, prerm: `${DESKTOP}/prerm` },
      },
    }),
  ],
};

export default config;
