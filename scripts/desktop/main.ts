// Makes the icons of the desktop packages from assets/icon.svg, and the file types that Linux must be told of.
import { writeFileSync } from 'node:fs';
import { FILE_TYPES } from '../../main/electron/file-types.ts';
import { drawIcns, drawIco, drawPng } from './icons.ts';

const mimeTypes = FILE_TYPES.map(
  ({ extension, description, mimeType }) => `  <mime-type type="${mimeType}">
    <comment>${description}</comment>
    <glob pattern="*.${extension}"/>
  </mime-type>
`,
);

writeFileSync('assets/desktop/icon.png', await drawPng(256));
writeFileSync('assets/desktop/icon.ico', await drawIco());
writeFileSync('assets/desktop/icon.icns', await drawIcns());
writeFileSync(
  'assets/desktop/drydock-models.xml',
  `<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
${mimeTypes.join('')}</mime-info>
`,
);
