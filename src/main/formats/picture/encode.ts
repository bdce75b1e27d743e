import { FileError, messageOf } from '../../../shared/errors.ts';
import type { StagedFile } from '../staged-outputs.ts';

export type PictureFormat = 'png' | 'jpeg';

export const JPEG_MAX_SIDE = 65_500;
export const GREY_HEADER_BYTES = 64;

/**
 * The header of libvips's own raw format, for 8-bit grey rows. sharp streams such a file from disk, so a picture need
 * not fit in memory.
 */
export function greyHeader(width: number, height: number): Uint8Array {
  const header = Buffer.alloc(GREY_HEADER_BYTES);
  header.writeUInt32BE(0xb6a6f208);
  // Size, one band of 8 bits, unsigned bytes, no coding, black and white.
  [width, height, 1, 8, 0, 0, 1].forEach((value, i) => header.writeInt32LE(value, 4 + 4 * i));
  header.writeFloatLE(1, 32);
  header.writeFloatLE(1, 36);
  return header;
}

/** Encodes a file that starts with `greyHeader`. */
export async function encodePicture(
  grey: StagedFile,
  format: PictureFormat,
  output: StagedFile,
): Promise<void> {
  const { default: sharp } = await import('sharp');
  sharp.cache(false);
  const image = sharp(grey.temporaryPath, { limitInputPixels: false }).toColourspace('b-w');
  // Speckle barely compresses, so harder PNG settings only cost time. Optimised JPEG coding holds the whole image.
  const encoder =
    format === 'png'
      ? image.png({ compressionLevel: 1 })
      : image.jpeg({ quality: 92, optimiseCoding: false });
  await encoder.toFile(output.temporaryPath).catch((error: unknown) => {
    throw new FileError(output.path, `cannot be written: ${messageOf(error).split('\n')[0]}`);
  });
}
