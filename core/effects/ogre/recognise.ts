import { decodeText } from '../../text/text-file.ts';

const MOST_SNIFFED_BYTES = 65_536;
const COMMENT = /\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)/g;
const START =
  /^\s*(?:import\s+\S+\s+from\s|set\s+\$|(?:abstract\s+\w+|material|shared_params|sampler|(?:vertex|fragment|geometry|compute|tessellation_\w+)_program)\s[^{}=;()]{1,400}\{)/;
const OWN_WORD =
  /\b(?:material|technique|pass|texture_unit|\w+_program|shared_param_named|tex_address_mode|filtering)\s/;

export function isOgreScript(bytes: Uint8Array): boolean {
  const code = decodeText(bytes.subarray(0, MOST_SNIFFED_BYTES)).replace(COMMENT, ' ');
  return START.test(code) && OWN_WORD.test(code);
}
