/** Whether a file starts as a ZIP archive does: with a member, or with the end record of an empty one. */
export const isZip = (head: Uint8Array): boolean =>
  ['PK\x03\x04', 'PK\x05\x06'].includes(String.fromCharCode(...head.subarray(0, 4)));

/** Whether a file starts as a ZIP archive whose first member is an array (APPNOTE 4.3.7). */
export function isNpz(head: Buffer): boolean {
  if (!isZip(head) || head.length < 30) return false;
  return head.toString('latin1', 30, 30 + head.readUInt16LE(26)).endsWith('.npy');
}
