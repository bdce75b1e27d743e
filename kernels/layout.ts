// The records that the host hands to the kernels, as indices into arrays of float64. TypeScript and
// AssemblyScript both import this file, and every shader gets its constants as a prelude.
//
// A path is a two-way distance, less the pulse's reference path. Positions are metres from the middle of the
// panel. A bin is an index into the pulse's row of the profile table.

// One pulse: its geometry...
export const TX = 0;
export const RCV = 3;
export const TX_RANGE = 6;
export const RCV_RANGE = 7;
/** The path at the middle of the panel. */
export const MIDDLE_PATH = 8;
/** A path is stretched by `1 + STRETCH + STRETCH_RATE . (unit vector to the receiver)`. */
export const STRETCH = 9;
export const STRETCH_RATE = 10;

// ...where a stretched path falls on its profile, which serves from FIRST_BIN to LAST_BIN...
export const TURNS_PER_M = 13;
export const BINS_PER_M = 14;
export const BIN_OFFSET = 15;
export const FIRST_BIN = 16;
export const LAST_BIN = 17;

// ...and how that profile is made: the first point kept of the last transform, then a band for each transform.
export const FIRST_POINT = 18;
export const BANDS = 19;
export const PULSE_FIELDS = 29;

// One band. Sample `k` is stored at `ROW * rowLength + CENTRE + k`, and is weighted by
// `SCALE * window((k - MIDDLE) / HALF_WIDTH)`, or dropped where that argument is not within -1..1.
export const ROW = 0;
export const CENTRE = 1;
export const MIDDLE = 2;
export const HALF_WIDTH = 3;
export const SCALE = 4;
export const BAND_FIELDS = 5;

/** A window is a polynomial in the square of its argument, lowest power first. */
export const WINDOW_TERMS = 8;

/** A tile's paths are sampled at NODE_COLUMNS x 3 nodes, row by row, and fitted. See backproject/README.md. */
export const NODE_COLUMNS = 4;
export const NODES = 12;

/** The most pixels in a tile whose every pixel has a range of its own. A fitted tile has up to 64 a side, and 2048 in all. */
export const PER_PIXEL_TILE_PIXELS = 512;

// The pulses that some pixels of a tile use, and those that all do, as inclusive bounds.
export const FIRST_OF_ANY = 0;
export const LAST_OF_ANY = 1;
export const FIRST_OF_ALL = 2;
export const LAST_OF_ALL = 3;
export const SPAN_FIELDS = 4;

/** A pulse's phase table has this many entries one bin apart, then entries this many bins apart. */
export const PHASE_TABLE_FINE = 256;

/** Zeros before each row of the profile table. A pixel outside the swath reads them. */
export const GUARD_BINS = 2;

// Sample types. Adding BIG_ENDIAN gives a whole encoding.
export const INT8 = 0;
export const INT16 = 2;
export const FLOAT32 = 4;
export const FLOAT64 = 6;
export const BIG_ENDIAN = 1;
