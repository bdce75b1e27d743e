import { FileError } from '../../../shared/errors.ts';
import type { Access } from '../arrays/sections.ts';
import { openFile, readBytes, requireRange, type ByteSource } from '../byte-source.ts';
import { isMat, MAT_HEADER_BYTES, parseMatHeader, type MatHeader } from './detect.ts';
import { openV5 } from './v5-file.ts';
import { openV73 } from './v73-file.ts';
import type { MatFile } from './values.ts';

async function readHeader(source: ByteSource): Promise<MatHeader> {
  if (source.size === 0) throw new FileError(source.path, 'is empty');
  const head = await readBytes(source, 0, Math.min(source.size, MAT_HEADER_BYTES));
  if (isMat(head)) requireRange(source, 0, MAT_HEADER_BYTES);
  const header = parseMatHeader(head);
  if (header) return header;
  throw new FileError(source.path, "has no valid MAT header. Save it with MATLAB's -v7 or -v7.3.");
}

/** Opens a MAT file of version 5 or 7.3. `access` says how the columns of its arrays will be read. */
export async function openMat(path: string, access: Access = 'ascending'): Promise<MatFile> {
  const source = await openFile(path);
  const header = await readHeader(source).catch(async (error: unknown) => {
    await source.close();
    throw error;
  });
  if (header.version === '5') return openV5(source, header.bigEndian, access);
  await source.close();
  return openV73(path, source.size);
}
