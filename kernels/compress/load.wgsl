// Decodes and weights each pulse's band, and lays it out as the input of an FFT.

struct Transform {
  window: mat2x4f,
  length: i32,
  direction: i32,
  first_k: i32,
  count_k: i32,
  row_length: i32,
  encoding: u32,
  // Where the band lies in a pulse's record.
  band: u32,
}

@group(0) @binding(4) var<uniform> transform: Transform;
@group(0) @binding(5) var<storage, read> taper: array<f32>;
@group(0) @binding(6) var<storage, read_write> points: array<vec2f>;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let length = u32(transform.length);
  if (id.x >= length) {
    return;
  }
  let i = i32(u32(transform.direction * i32(id.x) - transform.first_k + transform.length) % length);
  let k = transform.first_k + i;
  let band = transform.band;
  let u = (f32(k) - field(id.y, band + MIDDLE)) / field(id.y, band + HALF_WIDTH);
  var value = vec2f();
  if (i < transform.count_k && abs(u) < 1) {
    let index = i32(field(id.y, band + ROW)) * transform.row_length + i32(field(id.y, band + CENTRE)) + k;
    value = read_sample(u32(index), transform.encoding) * (window_at(transform.window, u) * taper[i] * field(id.y, band + SCALE));
  }
  points[id.y * length + id.x] = value;
}
