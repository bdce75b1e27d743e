/** Sizes past which input is refused before anything is allocated. docs/formats.md lists them for users. */
export const LIMITS = {
  /** Vectors (pulses) in one channel. The largest commercial collects have about 335,000. */
  vectors: 2_000_000,
  /** Samples in one vector. The longest commercial vectors have about 100,000. */
  samples: 1_048_576,
  /** Channels in one file. */
  channels: 4096,
  /** Pixels along one side of an image. */
  imageSide: 500_000,
  /** Pixels in one image: 128 GiB as complex64. */
  imagePixels: 2 ** 34,
  /** An image of more pixels than this... */
  pixelsOfAnyInput: 2 ** 30,
  /** ...may have at most this many for each sample of its input. */
  pixelsPerSample: 100,
} as const;
