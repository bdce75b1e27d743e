import type { Backend } from '../compute/backend.ts';
import { formImage } from './form-image.ts';
import type { Layout } from './layout.ts';
import { planImage } from './plan.ts';

/** Forms an image that is small enough to hold, as rows of real and imaginary parts. */
export async function formInMemory(
  layout: Layout,
  backend: Backend,
  signal = new AbortController().signal,
): Promise<Float32Array> {
  const image = new Float32Array(2 * layout.width * layout.height);
  await formImage(await planImage(layout, backend), backend, {
    signal,
    progress: () => undefined,
    write({ row, col, width, height }, pixels) {
      for (let y = 0; y < height; y++)
        image.set(pixels.subarray(2 * y * width, 2 * (y + 1) * width), 2 * ((row + y) * layout.width + col));
      return Promise.resolve();
    },
  });
  return image;
}
