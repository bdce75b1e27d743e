// One pass of a Stockham FFT with the kernel exp(+j 2 pi n k / N), over every pulse of a block. It joins RADIX
// transforms of `span` points. ROOTS holds the RADIX roots of unity.

struct Pass {
  length: u32,
  span: u32,
}

@group(0) @binding(2) var<uniform> fft_pass: Pass;
@group(0) @binding(3) var<storage, read> twiddles: array<vec2f>;
@group(0) @binding(4) var<storage, read> source: array<vec2f>;
@group(0) @binding(5) var<storage, read_write> result: array<vec2f>;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let stride = fft_pass.length / RADIX;
  if (id.x >= stride) {
    return;
  }
  let row = id.y * fft_pass.length;
  let k = id.x % fft_pass.span;
  var inputs: array<vec2f, RADIX>;
  inputs[0] = source[row + id.x];
  for (var r = 1u; r < RADIX; r++) {
    inputs[r] = complex_product(source[row + id.x + r * stride], twiddles[fft_pass.span + k * (RADIX - 1) + r - 2]);
  }
  for (var n = 0u; n < RADIX; n++) {
    var sum = inputs[0];
    for (var r = 1u; r < RADIX; r++) {
      sum += complex_product(inputs[r], ROOTS[(n * r) % RADIX]);
    }
    result[row + (id.x - k) * RADIX + k + n * fft_pass.span] = sum;
  }
}
