// Backprojection to a smooth tile, in float32. The threads first fit a pulse each, into workgroup memory, and then
// each adds all those pulses to its own run of pixels down one column.

const RUN = 8u;
const THREADS = TILE_PIXELS / RUN;
// 112 bytes each, within the 16 KiB that every adapter has.
const FITS = min(THREADS, 128u);

var<workgroup> fits: array<Fit, FITS>;

// The three terms of a quadratic in y, for column `x`.
fn down_column(terms: mat3x4f, x: f32) -> vec3f {
  let powers = transpose(terms);
  return powers[0] + x * (powers[1] + x * (powers[2] + x * powers[3]));
}

fn fractional(turns: f32) -> f32 {
  return opaque(turns - round(turns));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = block.first_tile + group.x;
  let used = pulses_of(tile);
  if (used.x >= used.y) {
    return;
  }
  let first_pixel = (thread / TILE_WIDTH) * RUN * TILE_WIDTH + thread % TILE_WIDTH;
  let x = f32(thread % TILE_WIDTH) - TILE_WIDTH / 2;
  let top = f32(first_pixel / TILE_WIDTH) - TILE_HEIGHT / 2;
  var run: array<vec2f, RUN>;
  var run_apertures: array<vec2f, RUN>;
  for (var i = 0u; i < RUN; i++) {
    run_apertures[i] = aperture_of(tile, first_pixel + i * TILE_WIDTH);
  }

  for (var first = used.x; first < used.y; first += FITS) {
    let count = min(FITS, used.y - first);
    workgroupBarrier();
    if (thread < count) {
      fits[thread] = fit_pulse(first + thread, tile);
    }
    workgroupBarrier();
    for (var n = 0u; n < count; n++) {
      let fit = fits[n];
      let guard = i32(profile_start(first + n)) - GUARD_BINS;
      let bins = down_column(fit.bins, x);
      // The phase is taken afresh from the top of the run, where it is small again.
      let turns = down_column(fit.turns, x);
      let start = fractional(turns.x) + fractional(turns.y * top) + turns.z * top * top;
      let slope = turns.y + 2 * turns.z * top;
      for (var i = 0u; i < RUN; i++) {
        let y = top + f32(i);
        let bin = bins.x + y * (bins.y + y * bins.z);
        let whole = floor(bin);
        let entry = select(guard, fit.middle + i32(whole), bin >= fit.swath.x && bin <= fit.swath.y);
        let carrier = phasor(start + f32(i) * (slope + f32(i) * turns.z));
        run[i] += complex_product(profile_at(entry, bin - whole), carrier * aperture_weight(run_apertures[i], first + n));
      }
    }
  }
  for (var i = 0u; i < RUN; i++) {
    add_to_panel(tile, first_pixel + i * TILE_WIDTH, run[i]);
  }
}
