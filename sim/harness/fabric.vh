  reg clk = 1'b0, rst = 1'b0, step = 1'b0;
  reg [63:0] seed = 0;
  reg [`DENDRA_INPUTS-1:0] inputs = 0;
  wire [`DENDRA_OUTPUTS-1:0] spikes;
  wire [`DENDRA_SEGMENTS-1:0] plateaus;
`ifdef DENDRA_MEMBRANES
  wire [32*`DENDRA_MEMBRANES-1:0] potentials;
  wire [`DENDRA_MEMBRANES-1:0] saturated;
`endif

  `DENDRA_TOP `DENDRA_PARAMETERS fabric (
`ifdef DENDRA_MEMBRANES
      .potential_o(potentials),
      .saturated_o(saturated),
`endif
`ifdef DENDRA_SEED_PORT
      .seed_i(seed),
`endif
`ifdef DENDRA_PLATEAUS
      .plateau_o(plateaus),
`endif
      .clk_i(clk),
      .rst_i(rst),
      .step_i(step),
      .spike_i(inputs),
      .spike_o(spikes)
  );
