// One step of the xoshiro256 generator. Word i of a state lies in bits 64*i and up.

`default_nettype none

module dendra__xoshiro (
    input  wire [255:0] state_i,
    output wire [255:0] state_o
);

  wire [63:0] s0 = state_i[63:0], s1 = state_i[127:64], s2 = state_i[191:128], s3 = state_i[255:192];
  wire [63:0] odd = s3 ^ s1;

  // No word is a partial result of another, so that each bit packs into one logic cell.
  assign state_o = {odd[18:0], odd[63:19], (s2 ^ (s1 << 17)) ^ s0, (s0 ^ s1) ^ s2, (s0 ^ s1) ^ s3};

endmodule

`default_nettype wire
