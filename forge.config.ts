import { execSync } from 'node:child_process';
import { MakerZIP } from '@electron-forge/maker-zip';
import type { ForgeConfig } from '@electron-forge/shared-types';

/** Forge prunes `node_modules` to the runtime dependencies. */
const PACKED = /^(\/(dist|node_modules|assets\/(effects|models|skyboxes))(\/.*)?|\/assets|\/package\.json|)$/;

// There is no Vite plugin: the app gets the very files that the tests ran in Chromium.
const config: ForgeConfig = {
  packagerConfig: {
    executableName: 'drydock',
    ignore: (path) => !PACKED.test(path),
    // Native code cannot load from the archive, and the sample is copied out of it to be edited.
    asar: { unpackDir: '{node_modules/sharp,node_modules/@img,node_modules/webgpu,assets}' },
  },
  rebuildConfig: { onlyModules: [] },
  hooks: { generateAssets: async () => void execSync('npm run build', { stdio: 'inherit' }) },
  makers: [new MakerZIP({})],
};

export default config;
