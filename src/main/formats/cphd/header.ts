import { FileError } from '../../../shared/errors.ts';
import { readBytes, requireRange, type ByteSource } from '../byte-source.ts';

/** Section 2.3: the version line, then `KEY := value` lines. */
export interface CphdHeader {
  version: string;
  xml: FileBlock;
  pvp: FileBlock;
  signal: FileBlock;
  values: ReadonlyMap<string, string>;
}

export interface FileBlock {
  name: string;
  offset: number;
  size: number;
}

const VERSIONS = ['1.0', '1.0.1', '1.1.0'];
const MAX_HEADER_BYTES = 2 ** 20;
const TERMINATOR = '\f\n';

export const isCphd = (head: Uint8Array): boolean => String.fromCharCode(...head.subarray(0, 5)) === 'CPHD/';

export function contradiction(path: string, problem: string): FileError {
  return new FileError(path, `contradicts itself: ${problem}. Copy it again, or ask its supplier.`);
}

/** Fails if any two of the blocks share a byte. */
export function requireApart(path: string, blocks: readonly FileBlock[]): void {
  const ordered = blocks.filter(({ size }) => size > 0).toSorted((a, b) => a.offset - b.offset);
  ordered.slice(1).forEach((block, i) => {
    const before = ordered[i];
    if (block.offset < before.offset + before.size)
      throw contradiction(path, `${before.name} overlaps ${block.name}`);
  });
}

export async function readHeader(source: ByteSource): Promise<CphdHeader> {
  const { path } = source;
  const head = await readBytes(source, 0, Math.min(source.size, MAX_HEADER_BYTES));
  const version = /^CPHD\/([\d.]{1,12})\r?\n/.exec(head.toString('latin1', 0, 20))?.[1];
  if (version !== undefined && !VERSIONS.includes(version)) {
    throw new FileError(path, `is CPHD ${version}. Only versions 1.0.1 and 1.1.0 can be read.`);
  }
  const length = head.indexOf(TERMINATOR);
  if (version === undefined || length < 0)
    throw new FileError(path, 'has a truncated or damaged CPHD header');

  const values = new Map<string, string>();
  for (const line of head.toString('utf8', 0, length).split('\n')) {
    const at = line.indexOf(':=');
    if (at > 0) values.set(line.slice(0, at).trim(), line.slice(at + 2).trim());
  }
  const count = (key: string): number => {
    const text = values.get(key) ?? '';
    if (!/^\d+$/.test(text)) throw new FileError(path, `has no whole number for ${key} in its header`);
    return Number(text);
  };
  const block = (key: string): FileBlock => ({
    name: `the ${key} block`,
    offset: count(`${key}_BLOCK_BYTE_OFFSET`),
    size: count(`${key}_BLOCK_SIZE`),
  });
  const [xml, pvp, signal] = ['XML', 'PVP', 'SIGNAL'].map(block);
  requireApart(path, [{ name: 'the header', offset: 0, size: length + TERMINATOR.length }, xml, pvp, signal]);
  for (const { offset, size } of [signal, pvp, xml]) requireRange(source, offset, size);
  return { version, xml, pvp, signal, values };
}
