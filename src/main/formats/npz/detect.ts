/** Whether a file starts as a ZIP archive does: with a member, or with the end record of an empty one. */
export const isZip = (head: Uint8Array): boolean =>
  ['PK\x03\x04', 'PK\x05\x06'].includes(String.fromCharCode(...head.subarray(0, 4)));
