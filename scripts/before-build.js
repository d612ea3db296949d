// Plain JavaScript, since it must run when no tool is installed.
import { existsSync, rmSync } from 'node:fs';

if (!existsSync('node_modules/vite') && process.env.npm_config_global === 'true') {
  console.error(
    'npm leaves out the build tools when it installs a git URL or a folder globally. Take two steps:\n' +
      '  npm pack --allow-git=all URL\n' +
      `  npm install --global drydock-${process.env.npm_package_version}.tgz`,
  );
  process.exit(1);
}

// Several bundles share this folder, so none of them empties it, and old chunks would be packed.
rmSync('dist', { recursive: true, force: true });
