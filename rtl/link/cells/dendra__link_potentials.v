// The probe's view of the LIF somas: two registers for each potential.

`default_nettype none

module dendra__link_potentials #(
    parameter SOMAS = 1
) (
    input  wire [32*SOMAS-1:0] potential_i,
    output reg  [48*SOMAS-1:0] registers_o
);

  integer i;

  always @* for (i = 0; i < SOMAS; i = i + 1) registers_o[48*i+:48] = {16'd0, potential_i[32*i+:32]};

endmodule

`default_nettype wire
