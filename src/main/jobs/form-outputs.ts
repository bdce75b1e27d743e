import { extname } from 'node:path';
import { FileError } from '../../shared/errors.ts';
import type { Region } from '../../shared/samples.ts';
import { openFile } from '../formats/byte-source.ts';
import { npyHeader } from '../formats/npy/write.ts';
import {
  encodePicture,
  GREY_HEADER_BYTES,
  greyHeader,
  JPEG_MAX_SIDE,
  type PictureFormat,
} from '../formats/picture/encode.ts';
import type { StagedFile } from '../formats/staged-outputs.ts';
import { writeRegion } from '../formats/write-region.ts';
import { ToneMeter } from '../imaging/tone.ts';
import type { JobContext } from './context.ts';

/** Takes an image part by part, and leaves it in staged files. */
export interface ImageSink {
  write(region: Region, pixels: Float32Array): Promise<void>;
  /** `description` is stored wherever the format has room for it. */
  finish(description: object): Promise<void>;
}

interface Size {
  width: number;
  height: number;
}

const FORMATS: Partial<Record<string, 'npy' | PictureFormat>> = {
  '.npy': 'npy',
  '.png': 'png',
  '.jpg': 'jpeg',
  '.jpeg': 'jpeg',
};
const SIDECAR_BYTES = 2 ** 17;
const TONE_CHUNK_PIXELS = 2 ** 22;

export function formatOf(path: string): 'npy' | PictureFormat {
  const format = FORMATS[extname(path).toLowerCase()];
  if (!format)
    throw new FileError(path, 'has no format that can be written. End its name with .npy, .png or .jpg.');
  return format;
}

async function arraySink(path: string, { width, height }: Size, { outputs }: JobContext): Promise<ImageSink> {
  const header = npyHeader('complex64', [height, width]);
  const file = await outputs.stage(path, header.length + 8 * width * height);
  // The whole name is kept: vendors ship a NAME.json of their own beside NAME.cphd.
  const sidecar = await outputs.stage(`${path}.json`, SIDECAR_BYTES);
  await file.write(0, header);
  return {
    write: (region, pixels) => writeRegion(file, header.length, width, region, pixels),
    finish: (description) => sidecar.write(0, Buffer.from(`${JSON.stringify(description, null, 2)}\n`)),
  };
}

/** Rewrites 16-bit levels as greys, in place: each grey lands before any level that is still to be read. */
async function applyCurve(
  scratch: StagedFile,
  pixels: number,
  curve: Uint8Array,
  signal: AbortSignal,
): Promise<void> {
  const source = await openFile(scratch.temporaryPath);
  try {
    for (let first = 0; first < pixels; first += TONE_CHUNK_PIXELS) {
      signal.throwIfAborted();
      const levels = new Uint16Array(Math.min(TONE_CHUNK_PIXELS, pixels - first));
      await source.readInto(GREY_HEADER_BYTES + 2 * first, new Uint8Array(levels.buffer));
      const greys = new Uint8Array(levels.length);
      for (let i = 0; i < greys.length; i++) greys[i] = curve[levels[i]];
      await scratch.write(GREY_HEADER_BYTES + first, greys);
    }
  } finally {
    await source.close();
  }
}

/** The tone curve depends on the whole image, so amplitudes wait in a scratch file until it is known. */
async function pictureSink(
  pictures: { path: string; format: PictureFormat }[],
  { width, height }: Size,
  { outputs, signal }: JobContext,
): Promise<ImageSink> {
  const files: StagedFile[] = [];
  for (const { path, format } of pictures) {
    if (format === 'jpeg' && Math.max(width, height) > JPEG_MAX_SIDE) {
      throw new FileError(
        path,
        `cannot hold ${width} x ${height} pixels: JPEG stops at ${JPEG_MAX_SIDE} a side. Use .png.`,
      );
    }
    files.push(await outputs.stage(path, width * height));
  }
  const scratch = await outputs.scratch(files[0], GREY_HEADER_BYTES + 2 * width * height);
  await scratch.write(0, greyHeader(width, height));
  const meter = new ToneMeter();
  return {
    write: (region, pixels) => writeRegion(scratch, GREY_HEADER_BYTES, width, region, meter.measure(pixels)),
    async finish() {
      await applyCurve(scratch, width * height, meter.curve(), signal);
      for (const [index, file] of files.entries()) await encodePicture(scratch, pictures[index].format, file);
    },
  };
}

/** Stages every output, so that one which cannot be written fails before any work is done. */
export async function openSinks(
  paths: readonly string[],
  size: Size,
  context: JobContext,
): Promise<ImageSink[]> {
  const sinks: ImageSink[] = [];
  const pictures: { path: string; format: PictureFormat }[] = [];
  for (const path of paths) {
    const format = formatOf(path);
    if (format === 'npy') sinks.push(await arraySink(path, size, context));
    else pictures.push({ path, format });
  }
  if (pictures.length > 0) sinks.push(await pictureSink(pictures, size, context));
  return sinks;
}
