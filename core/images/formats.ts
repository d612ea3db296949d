/** Best first, for when a name fits several files. Each is decoded by the file in `pipeline/images/formats/` that has its first extension for a name. */
export const IMAGE_FORMATS = [
  { name: 'PNG', extensions: ['png'], start: /^\x89PNG/ },
  // TGA has no signature, only a header with few valid values.
  // oxlint-disable-next-line no-control-regex
  { name: 'TGA', extensions: ['tga'], start: /^.[\0\x01][\x01-\x03\x09-\x0b]/s },
  { name: 'BMP', extensions: ['bmp'], start: /^BM/ },
  { name: 'JPEG', extensions: ['jpg', 'jpeg'], start: /^\xff\xd8\xff/ },
  { name: 'DDS', extensions: ['dds'], start: /^DDS /, hasFloats: true },
  { name: 'WebP', extensions: ['webp'], start: /^RIFF.{4}WEBP/s },
  { name: 'KTX2', extensions: ['ktx2'], start: /^\xabKTX 20\xbb/, hasFloats: true },
  { name: 'PSD', extensions: ['psd'], start: /^8BPS/, hasFloats: true },
  { name: 'HDR', extensions: ['hdr'], start: /^#\?/, hasFloats: true },
  // oxlint-disable-next-line no-control-regex
  { name: 'TIFF', extensions: ['tif', 'tiff'], start: /^(II[*+]\0|MM\0[*+])/, hasFloats: true },
  // oxlint-disable-next-line no-control-regex
  { name: 'OpenEXR', extensions: ['exr'], start: /^v\/1\x01/, hasFloats: true },
  { name: 'AVIF', extensions: ['avif'], start: /^.{4}ftypavi[fs]/s },
] as const;

type ImageFormat = (typeof IMAGE_FORMATS)[number];

/** Whether a file of this extension is known to hold no floats. */
export function holdsNoFloats(extension: string): boolean {
  return IMAGE_FORMATS.some((format) => !('hasFloats' in format) && format.extensions.some((own) => own === extension));
}

const PNG_DEPTH_AT = 24;

/** Whether it is a PNG of 16 bits a channel. */
export const isDeepPng = (bytes: Uint8Array): boolean =>
  imageFormatOf(bytes)?.name === 'PNG' && bytes[PNG_DEPTH_AT] > 8;

/** Content decides, since files get renamed. */
export function imageFormatOf(bytes: Uint8Array): ImageFormat | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  return IMAGE_FORMATS.find(({ start }) => start.test(head));
}
