import type { Region } from '../../shared/samples.ts';
import type { StagedFile } from './staged-outputs.ts';

/** Writes a region's rows into an array `width` pixels wide that is stored row by row from `offset`. */
export async function writeRegion(
  file: StagedFile,
  offset: number,
  width: number,
  region: Region,
  values: ArrayBufferView,
): Promise<void> {
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const pixelBytes = bytes.length / (region.width * region.height);
  const offsetOf = (y: number): number => offset + ((region.row + y) * width + region.col) * pixelBytes;
  if (region.width === width) return file.write(offsetOf(0), bytes);
  const rowBytes = region.width * pixelBytes;
  for (let y = 0; y < region.height; y++)
    await file.write(offsetOf(y), bytes.subarray(y * rowBytes, (y + 1) * rowBytes));
}
