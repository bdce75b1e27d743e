export const MAT_HEADER_BYTES = 128;

export interface MatHeader {
  /** MATLAB's `-v6` and `-v7` both write version 5. */
  version: '5' | '7.3';
  bigEndian: boolean;
}

/** A header is free text, then a version and the letters "MI" as two 16-bit numbers. */
export function parseMatHeader(head: Uint8Array): MatHeader | undefined {
  const mark = String.fromCharCode(...head.subarray(126, MAT_HEADER_BYTES));
  if (mark !== 'MI' && mark !== 'IM') return undefined;
  const bigEndian = mark === 'MI';
  const [major, minor] = bigEndian ? [head[124], head[125]] : [head[125], head[124]];
  if (minor !== 0 || (major !== 1 && major !== 2)) return undefined;
  return { version: major === 1 ? '5' : '7.3', bigEndian };
}

/** Whether a file's first bytes are those of a MAT file, be it one whose header is cut short or damaged. */
export const isMat = (head: Uint8Array): boolean =>
  parseMatHeader(head) !== undefined ||
  /^MATLAB \d\.\d MAT-file/.test(String.fromCharCode(...head.subarray(0, 19)));
